//! The edits that add code, change the output's form, or mend several places.

use super::*;

#[track_caller]
fn in_python(body: &str) -> SourceEdit {
    let head = "n, k = map(int, input().split())\na = list(map(int, input().split()))\n";
    assert_mended(Grammar::Python, &format!("{head}{body}"))
}

/// Edits of compiled languages must also fit a schema, since a build for each would be too slow.
#[track_caller]
fn in_schema(grammar: Grammar, source: &str) -> SourceEdit {
    let edit = assert_mended(grammar, source);
    assert!(edit.share_of_schema(grammar).is_some(), "{source}");
    edit
}

#[track_caller]
fn in_java(body: &str) -> SourceEdit {
    let head = "Scanner in = new Scanner(System.in); int n = in.nextInt(), k = in.nextInt();";
    let source =
        format!("class Main {{ public static void main(String[] args) {{ {head} {body} }} }}");
    in_schema(Grammar::Java, &source)
}

#[track_caller]
fn in_c(body: &str) -> SourceEdit {
    let head = "int n, k, i, a[9]; scanf(\"%d %d\", &n, &k);";
    in_schema(
        Grammar::C,
        &format!("#include <stdio.h>\nint main() {{ {head} {body} }}"),
    )
}

#[test]
fn the_form_of_the_output_is_mended() {
    for body in [
        "print(«¦*»a)\n",
        "print(«f\"sum = {n + k}\"¦n + k»)\n",
        "print(*a«¦, sep=\"\"»)\n",
        "print(\"« ¦»\".join(map(str, a)))\n",
        "print(«¦int(»n / k + 1«¦)»)\n",
        "print(«¦format(»n / k«¦, \".3f\")»)\n",
        "print(f\"{n«¦:02»}:{k«¦:02»}\")\n",
        "best = 10**9\nfor x in a:\n    best = min(best, x)\nprint(«¦-1 if best >= 10**9 else »best)\n",
    ] {
        in_python(body);
    }
    in_java("System.out.println(«¦(long) »Math.pow(n, k));");
    in_java("System.out.println(\"A\" + «¦String.format(\"%02d\", »n«¦)»);");
    in_java("for (int i = 0; i < n; i++) System.out.print(i«¦ + \" \"»);");
    in_c("printf(\"«sum = ¦»%d\", n + k);");
    in_c("printf(\"%«¦.3»f\", 1.0 * n / k);");
    let head = "#include <bits/stdc++.h>\nusing namespace std;\n";
    let main = "int main() { double x; cin >> x; cout << «¦fixed << setprecision(3) << »x; }";
    in_schema(Grammar::Cpp, &format!("{head}{main}"));
}

#[test]
fn output_that_never_comes_is_added() {
    in_python("total = n + k«¦\nprint(total)»\n");
    in_python("def main():\n    print(n)«¦\n\nmain()»\n");
    in_python("def solve():\n    return n\n«¦print(»solve()«¦)»\n");
    in_java("PrintWriter out = new PrintWriter(System.out); out.println(n);«¦ out.flush();»");
    in_java("StringBuilder all = new StringBuilder(); all.append(n);«¦ System.out.print(all);»");
    in_c("if (n > k) puts(\"Yes\");«¦ else puts(\"IMPOSSIBLE\");»");
}

#[test]
fn several_debug_prints_go_at_once() {
    let edit = in_python("«print(a)\n¦»n += 1\n«print(n, k)\n¦»print(n * k)\n");
    assert_eq!(edit.summary, "Removing the 2 prints on lines 3 and 5");
    in_c("«for (i = 0; i < n; i++) printf(\"%d \", a[i]);¦» «puts(\"\");¦» printf(\"%d\", k);");
}

#[test]
fn all_prompts_go_at_once() {
    let edit = in_python("x = input(«\"x? \"¦»)\ny = int(input(«\"y? \"¦»))\nprint(x, y)\n");
    assert_eq!(edit.summary, "Removing each prompt of `input`");
}

#[test]
fn an_overflow_is_mended_with_all_that_reads_or_prints_the_value() {
    let edit = in_java("«int¦long» x = in.«nextInt¦nextLong»(); System.out.println(x * n);");
    assert_eq!(edit.summary, "Widening `x` to `long`");
    in_java("long x = «Integer.parseInt¦Long.parseLong»(in.next()); System.out.println(x);");
    in_java("int[] seen = new int[9]; «int¦long» x = n * k; seen[«¦(int) (»x % 9«¦)»]++;");
    in_c("«int¦long long» x; scanf(\"%«¦ll»d\", &x); printf(\"%«¦ll»d\", x + 1);");
}

#[test]
fn changes_that_work_only_together_are_one_edit() {
    in_python("print(0 «<¦<=» n and k «>¦>=» 5)\n");
    in_python("print(«n¦k» * 2 - «k¦n» // 3)\n");
    in_python("x1, y1, x2, y2 = a\nprint(x1 + y1 == «x1¦x2» + «y1¦y2»)\n");
    in_python("print(\"«YES¦Yes»\" if n else \"«NO¦No»\")\n");
    in_c("for (i = «0¦1»; i «<¦<=» n; i++) k += a[i];");
    let edit = in_c("if (n «<¦<=» k) a[0]++;\nk *= 2;\n\n\nif (n «<¦<=» k) a[1]++;");
    assert_eq!(edit.summary, "Changing `n < k` to `n <= k` in 2 places");
}

#[test]
fn missing_branches_and_clauses_are_added() {
    in_python("if n % 5 == 0«¦ and n != 0»:\n    print(k)\n");
    in_python("x = a[0]\nif n < x < k«¦ or k < x < n»:\n    print(x)\n");
    in_python("if n == 0«¦ or k == 0»:\n    print(a)\n");
    in_python("if n > k:\n    print(n)«¦\n    exit()»\nprint(k)\n");
    in_c("if (n > k) puts(\"a\"); «¦else »puts(\"b\");");
    in_c("for (i = 0; i < n; i++) if (a[i]) «¦{ »k = i;«¦ break; }» printf(\"%d\", k);");
    in_java("if (n > k) { System.out.println(n);«¦ return;» } System.out.println(k);");
    in_java("System.out.println(«¦Math.max(»n - k«¦, 0)»);");
}

#[test]
fn missing_statements_are_added() {
    let edit = in_python("«# ¦»n += k\nprint(n)\n");
    assert_eq!(edit.summary, "Uncommenting `n += k`");
    in_c("\n«// ¦»n++;\nprintf(\"%d\", n);");
    in_python(
        "«¦import sys\nsys.setrecursionlimit(10**6)\n»def f(x): return x and f(x - 1)\nprint(f(n))\n",
    );
}

#[test]
fn the_reference_gives_constants_strings_and_moduli() {
    in_python("print(n == «361¦316»)\n");
    in_python("print(\"«Not fund¦Not found»\")\n");
    in_python("print(n * k«¦ % 1000000009»)\n");
    in_c("if (n == 'a' || n == 'e'«¦ || n == 'y'») puts(\"vowel\");");
}

#[test]
fn statements_that_change_places_are_described_so() {
    let swap = in_python("«a.append(n)¦a.append(k)»\n«a.append(k)¦a.append(n)»\nprint(a)\n");
    assert_eq!(swap.summary, "Swapping lines 3 and 4");
    let moved = in_python("«k = 0\n¦»for x in a:\n    «¦k = 0\n    »k += x\nprint(k)\n");
    assert_eq!(moved.summary, "Moving `k = 0` before line 5");
}
