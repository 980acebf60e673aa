//! One more small statement beside a suspect one.

use tree_sitter::Node;

use crate::kinds::EditList;
use crate::kinds::blocks;
use crate::kinds::names::numbers_near;
use crate::tuning::guesses::MOST_STEPPED;
use crate::types::ScalarType;
use crate::{EditKind, Grammar};

pub fn add<'t>(edits: &mut EditList<'_, 't>, statement: Node<'t>) {
    let code = edits.code;
    let mut names = numbers_near(code, statement, ScalarType::Long);
    let variable = |name| {
        code.look_up(name, statement.start_byte())
            .map(|place| &code.variables[place])
    };
    let type_of = |name| variable(name).and_then(|variable| code.declared_type(variable));
    names.retain(|name| {
        variable(name).is_some_and(|own| !own.is_constant(code) && !code.is_captured(own))
    });
    names.truncate(MOST_STEPPED);
    let [up, down] = match code.grammar {
        Grammar::Python => [" += 1", " -= 1"],
        _ => ["++", "--"],
    };
    let mut steps = Vec::new();
    for name in &names {
        for (weight, change) in [(1.0, up), (1.0, down), (1.0, " = 0"), (0.5, " = 1")] {
            steps.push((weight, format!("{name}{change}")));
        }
        for other in names.iter().filter(|other| *other != name) {
            if code.grammar != Grammar::Java || type_of(name) == type_of(other) {
                steps.push((0.2, format!("{name} = {other}")));
            }
        }
    }
    for (weight, step) in steps {
        let step = blocks::ended(code, &step);
        let before = blocks::put_before(code, statement, &step);
        edits.add(EditKind::Reset, 0.5 * weight, [before]);
        if statement.kind() == "expression_statement" {
            let after = blocks::put_after(code, statement, &step);
            edits.add(EditKind::Reset, weight, [after]);
        }
    }
}
