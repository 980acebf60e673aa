//! Inputs, and how a problem reads, prints and measures them.

use std::any::Any;
use std::sync::Arc;

use super::{InputError, Size};

/// An input of any problem. Only that problem's parts know its type.
#[derive(Debug, Clone)]
pub struct AnyInput(Arc<dyn Any + Send + Sync>);

impl AnyInput {
    pub fn new(input: impl Any + Send + Sync) -> Self {
        AnyInput(Arc::new(input))
    }

    pub fn get<T: Any>(&self) -> &T {
        let typed = self.0.downcast_ref();
        typed.expect("an input only goes back to the problem that made it")
    }
}

pub trait Format: Send + Sync {
    /// Reads an input in any spacing.
    fn parse(&self, text: &str) -> Result<AnyInput, InputError>;

    /// The judge's exact layout, with a final newline.
    fn print(&self, input: &AnyInput) -> String;

    /// The input's place in a total order: different inputs have different sizes.
    fn size(&self, input: &AnyInput) -> Size;

    /// A few words on how large the input is, such as `N = 3, 4 fish`.
    fn summary(&self, input: &AnyInput) -> String;

    /// Measures of what makes a brute force slow, such as length and largest value. A reference
    /// that timed out is spared inputs that are about as large in every measure.
    fn workload(&self, input: &AnyInput) -> Vec<u64>;
}
