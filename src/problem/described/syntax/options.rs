//! Parses the options that follow a collection's arguments.

use super::cursor::Parser;
use super::lexer::Class;
use crate::problem::described::error::{Parsed, refuse};
use crate::problem::described::tree::{Expr, Values};
use crate::text::did_you_mean;

const MAX_ONCE: usize = 64;

#[derive(Default)]
pub struct Options<'a> {
    given: Vec<&'a str>,
    /// Numbers, or the codes of letters.
    pub once: Vec<i64>,
    pub weights: Option<Values>,
    pub decimals: Option<u32>,
    pub from: Option<i64>,
}

impl Options<'_> {
    pub fn has(&self, option: &str) -> bool {
        self.given.contains(&option)
    }
}

impl<'a> Parser<'a> {
    /// Reads up to and including the closing bracket.
    pub fn options(&mut self, allowed: &[&str], has_letters: bool) -> Parsed<Options<'a>> {
        let mut options = Options::default();
        while !self.eat(")") {
            if !self.eat(",") {
                return self.expected("`,` or `)`");
            }
            let token = self.peek();
            let (name, list) = (token.text, allowed.join("`, `"));
            if token.class != Class::Name {
                return self.expected(&format!("an option (`{list}`)"));
            }
            if !allowed.contains(&name) {
                let mut hint = did_you_mean(name, allowed.iter().copied());
                if hint.is_empty() {
                    hint = format!("; the options here are `{list}`");
                }
                return refuse(token.span(), format!("unknown option `{name}`{hint}"));
            }
            if name != "once" && options.has(name) {
                return refuse(token.span(), format!("`{name}` is given twice"));
            }
            self.advance();
            options.given.push(name);
            match name {
                "once" => self.once(&mut options.once, has_letters)?,
                "weights" => options.weights = Some(self.values()?),
                "decimals" => options.decimals = Some(self.constant(0, 18)? as u32),
                "from" => options.from = Some(self.constant(0, 1)?),
                _ => {}
            }
        }
        Ok(options)
    }

    fn once(&mut self, once: &mut Vec<i64>, has_letters: bool) -> Parsed<()> {
        let first = self.peek();
        let values = match has_letters {
            true => self.alphabet()?.into_iter().map(|c| c as i64).collect(),
            false => vec![self.constant(i64::MIN, i64::MAX)?],
        };
        for value in values {
            if once.contains(&value) || once.len() == MAX_ONCE {
                let message = format!("`once` takes up to {MAX_ONCE} different values");
                return refuse(self.since(first), message);
            }
            once.push(value);
        }
        Ok(())
    }

    fn constant(&mut self, low: i64, high: i64) -> Parsed<i64> {
        let first = self.peek();
        match self.expression()? {
            Expr::Constant(value) if (low..=high).contains(&(value as i64)) => Ok(value as i64),
            Expr::Constant(_) => {
                refuse(self.since(first), format!("this must be in {low}..{high}"))
            }
            _ => refuse(self.since(first), "this must be a fixed number"),
        }
    }
}
