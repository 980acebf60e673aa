mod choosing;
mod guesses;
mod repairs;

use encoding_rs::EUC_KR;
use proptest::prelude::*;

use super::*;

const MATERIAL: Material = Material {
    words: &["IMPOSSIBLE", "12:05", "0.250", "Yes", "No"],
    reference: "if k < 316 or c == 'y':\n    print('Not found', total % (10**9 + 9))\n\
                if (n - k) % 3 == 1:\n    print(n * (n + 1) // 2)\n",
    reference_grammar: Some(Grammar::Python),
};

/// The edit that undoes the slips in `source`, each of which is marked as `«wrong¦right»`.
#[track_caller]
fn assert_mended(grammar: Grammar, source: &str) -> SourceEdit {
    assert_mended_by(source, |wrong| edits(wrong, grammar, &MATERIAL))
}

#[track_caller]
fn assert_mended_by(source: &str, make: impl Fn(&str) -> Vec<SourceEdit>) -> SourceEdit {
    let mark = sharkfuzz_base::text::pattern!(r"(?s)«(.*?)¦(.*?)»");
    let [wrong, right] = ["$1", "$2"].map(|side| mark.replace_all(source, side));
    let mut all = make(&wrong).into_iter();
    let found = all.find(|edit| edit.apply(&wrong) == right);
    found.unwrap_or_else(|| panic!("no edit mends\n{source}"))
}

#[test]
fn slips_in_cpp_are_undone_also_in_macros_and_templates() {
    let head = "#include <bits/stdc++.h>\n#define rep(i, n) for (int i = 0; i < n; i++)\n\
                typedef long long ll;\nconst int MOD = 1e9 + 7;\nint n, m, a[100];\n";
    for body in [
        "rep(i, «n - 1¦n») cin >> a[i];",
        "rep(i, n) rep(j, m) if (a[i] «<¦<=» a[j]) m++;",
        "rep(i, n) { a[«n¦i»]++; }",
        "cout << «min¦max»(n, m);",
        "ll area = «¦(long long)»n * m;",
        "int sum = 0; sum += n; cout << sum«¦ % MOD»;",
        "int k«, ¦; long long »sum = 0; sum += n; printf(\"%«¦ll»d\", sum);",
        "«cout << n;¦» cout << m;",
        "«int m;¦» cin >> m;",
        "printf(\"%«¦02»d:%«¦02»d\", n, m);",
        "puts(\"«impossible¦IMPOSSIBLE»\");",
        "while (m--) { «¦memset(a, 0, sizeof a); »cin >> n; rep(i, n) a[i]++; }",
        "int best = «99¦1000000001»; if (best == «99¦1000000001») return 0;",
        "vector<pair<ll, ll>> v(n); cout << v[0].«first¦second»;",
    ] {
        assert_mended(Grammar::Cpp, &format!("{head}int main() {{ {body} }}"));
    }
    assert_mended(
        Grammar::C,
        "#define N «100¦1005»\nint a[N];\nint main() { return a[0]; }",
    );
}

#[test]
fn slips_in_java_are_undone() {
    for body in [
        "if (n > 0 «||¦&&» m > 0) m = 1;",
        "if («s == \"a\"¦s.equals(\"a\")») m = 1;",
        "«int¦long»[] a = new «int¦long»[n]; a[0] += m; «int¦long» last = a[1];",
        "for (int i = 0; i < n; i++) m «+=¦-=» i;",
        "m = «n * m % 7¦(int) ((long) n * m % 7)»;",
    ] {
        let main =
            format!("class Main {{ static int n, m; static String s; void main() {{ {body} }} }}");
        assert_mended(Grammar::Java, &main);
    }
}

#[test]
fn slips_in_python_are_undone() {
    for body in [
        "print(n «/¦//» 2)\n",
        "print(«n¦(n + 4)» // 5)\n",
        "print([«-1¦0»] * n)\n",
        "for i in range(1, n«¦ + 1»):\n    print(i)\n",
        "for i in range(«¦1, »n):\n    print(i)\n",
        "for i in range(n):\n    n += i\n«    ¦»print(n)\n",
        "«print(n)\n¦»print(-n)\n",
        "seen = set()\nwhile n:\n    «¦seen.clear()\n    »for x in input():\n        seen.add(x)\n",
    ] {
        assert_mended(Grammar::Python, &format!("n = int(input())\n{body}"));
    }
}

#[test]
fn a_changed_file_keeps_its_encoding_and_its_line_breaks() {
    let source = |sign: &str| format!("# 상어\r\nx = 1\nif x {sign} 2: # 끝\r\n    print(x)\r\n");
    let text = source("<").replace("\r\n", "\n");
    let all = edits(&text, Grammar::Python, &Material::default());
    let edit = all
        .iter()
        .find(|edit| edit.apply(&text).contains("<="))
        .unwrap();
    let encoders: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| EUC_KR.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for encode in encoders {
        assert_eq!(
            changed_file(&encode(&source("<")), edit),
            Some(encode(&source("<=")))
        );
    }
}

const WORDS: &str = "int |long |a|b|é|1|99|1e9|-|+|*|/|%|<|==|=|+=|++|&&|(|)|[|]|{|}|;|,|:|.| |\n|\n    |if |else |for |while |in |return |break|def |class |\"s\"|'é'|max(|#define ";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_edits_that_apply(
        words in prop::collection::vec(prop::sample::select(Vec::from_iter(WORDS.split('|'))), 0..60),
    ) {
        let text = format!("void main() {{ int a = 1, b[9]; {} }}", words.concat());
        for grammar in [Grammar::Cpp, Grammar::Java, Grammar::Python] {
            let material = Material { reference: &text, reference_grammar: Some(grammar), words: &[] };
            let mut all = edits(&text, grammar, &material);
            all.extend(guesses(&text, grammar, &material, &[1, 2]).into_iter().step_by(10));
            for edit in &all {
                prop_assert_eq!(changed_file(text.as_bytes(), edit), Some(edit.apply(&text).into()));
            }
            let fit = all.iter().filter(|edit| edit.share_of_schema(grammar).is_some());
            prop_assert!(MutantSchema::new(&text, grammar, &Vec::from_iter(fit)).source.len() > text.len());
        }
    }
}
