use super::*;

#[test]
fn every_generated_input_validates() {
    for text in SAMPLES {
        let problem = problem(text);
        for (strategy, cases) in [(MIX, 600), (UNIFORM, 30), (LARGEST, 30)] {
            for number in 0..cases {
                assert_valid(&problem, &case(&problem, strategy, number), text);
            }
        }
    }
}
