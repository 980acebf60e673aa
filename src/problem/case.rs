use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Case `number` of `seed`. Jobs, shards and replays agree because nothing else shapes a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CaseId {
    pub seed: u64,
    /// Counts from 0.
    pub number: u64,
}

impl CaseId {
    pub fn rng(self) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.number);
        rng
    }
}

/// A named generator. Its output for a seed never changes; a better one gets a new name.
#[derive(Debug, Clone, Copy)]
pub struct Strategy {
    pub name: &'static str,
    pub about: &'static str,
}

impl Strategy {
    /// From a table that also says how each one makes its inputs.
    pub const fn all_in<Maker, const N: usize>(
        table: &[(Maker, &'static str, &'static str); N],
    ) -> [Strategy; N] {
        let mut all = [Strategy {
            name: "",
            about: "",
        }; N];
        let mut index = 0;
        while index < N {
            (all[index].name, all[index].about) = (table[index].1, table[index].2);
            index += 1;
        }
        all
    }
}
