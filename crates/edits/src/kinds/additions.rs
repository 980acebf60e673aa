//! A statement that is missing: one that is commented out, or a higher limit on recursion.

use sharkfuzz_base::text::pattern;
use tree_sitter::Node;

use super::EditList;
use super::blocks;
use crate::code::{BLOCKS, FUNCTIONS, call};
use crate::draft::Part;
use crate::summary::quoted;
use crate::variables::Variable;
use crate::{EditKind, Grammar, Splice};

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes {
        if BLOCKS.contains(&node.kind()) {
            let mut cursor = node.walk();
            for comment in node.children(&mut cursor).filter(Node::is_extra) {
                uncomment(edits, node, comment);
            }
        }
    }
    for function in code.variables.iter().filter(|named| named.is_function) {
        allow_recursion(edits, function);
    }
}

fn uncomment<'t>(edits: &mut EditList<'_, 't>, block: Node<'t>, comment: Node<'t>) {
    let code = edits.code;
    let statement = match code.grammar {
        Grammar::Python => {
            pattern!(r"^#\s*((?:if .*: ?\w.*|[\w.]+\(.*\)|\w[\w\[\]]* ?[-+*%]?= ?[\w(\[-].*))$")
        }
        _ => pattern!(r"^//\s*((?:if ?\(|[\w.]+\(|\w[\w\[\]]* ?[-+*%]?=|\w+\+\+|cout)[^{}]*;)\s*$"),
    };
    let can_run = code.grammar == Grammar::Python || code.enclosing(block, &FUNCTIONS).is_some();
    if let Some(found) = statement.captures(code.of(comment))
        && can_run
        && code.indent(comment).is_some()
    {
        let gap = comment.start_byte()..comment.start_byte();
        let change = Splice::new(comment.byte_range(), &found[1]);
        let part = Part::of_statements(&[gap], vec![change]);
        let summary = format!("Uncommenting {}", quoted(&found[1]));
        edits.add_as(EditKind::Reset, 0.3, vec![part], summary);
    }
}

/// Python stops a recursion at a depth of 1,000 unless it is told otherwise.
fn allow_recursion<'t>(edits: &mut EditList<'_, 't>, function: &Variable<'t>) {
    let (code, definition) = (edits.code, function.declaration);
    if code.grammar != Grammar::Python || code.has("setrecursionlimit") {
        return;
    }
    let mut calls = code.inside(definition).filter_map(call);
    let outermost = code
        .around(definition)
        .find(|outer| code.parent_kind(*outer) == "module");
    if let Some(outermost) = outermost
        && calls.any(|called| code.of(called.name) == function.name)
    {
        let setting = "import sys\nsys.setrecursionlimit(10**6)";
        let part = blocks::put_before(code, outermost, setting);
        let summary = "Adding `sys.setrecursionlimit(10**6)`".to_owned();
        edits.add_as(EditKind::Size, 1.0, vec![part], summary);
    }
}
