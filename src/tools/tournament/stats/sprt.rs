//! The generalised sequential probability ratio test.

use super::{Sample, expected_score};

/// A test of "the lead is `elo0`" against "the lead is `elo1`".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    /// Whether the leads are in normalised Elo, and not the ordinary, logistic kind.
    pub is_normalized: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    pub fn log_likelihood_ratio(&self, sample: Sample) -> f64 {
        let evidence_against = |elo| {
            if self.is_normalized {
                sample.evidence_against_normalized(elo)
            } else {
                sample.evidence_against(expected_score(elo))
            }
        };
        evidence_against(self.elo0) - evidence_against(self.elo1)
    }

    /// Names the model, which cutechess-cli and fastchess choose differently.
    pub fn model_note(&self) -> String {
        let [logistic, normalized] = [("logistic", "cutechess-cli"), ("normalized", "fastchess")];
        let ((model, program), (other, rival)) =
            if self.is_normalized { (normalized, logistic) } else { (logistic, normalized) };
        format!(
            "the SPRT's bounds are in {model} Elo, as in {program}; for {other} Elo, as in {rival}, give -sprt model={other}"
        )
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn accepted(&self, sample: Sample) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        match self.log_likelihood_ratio(sample) {
            ratio if ratio <= lower => Some(Hypothesis::H0),
            ratio if ratio >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, is_normalized: false }
    }

    fn normalized(elo0: f64, elo1: f64) -> Sprt {
        Sprt { is_normalized: true, ..sprt(elo0, elo1) }
    }

    /// The fastchess project publishes these ratios.
    #[test]
    fn ratios_match_published_ones() {
        for (counts, test, published) in [
            (&[21184, 40708, 21404][..], sprt(0.5, 2.5), -1.57),
            (&[57030, 106593, 57433], sprt(0.0, 2.0), -2.59),
            (&[223, 9863, 21279, 10037, 246], sprt(0.5, 2.5), -3.07),
            (&[871, 26175, 55983, 26678, 821], sprt(0.0, 2.0), -4.98),
            (&[36027, 68692, 36433], normalized(0.0, 2.0), 0.92),
            (&[10650, 20431, 10871], normalized(-1.75, 0.25), 2.30),
            (&[365, 16618, 36229, 16974, 390], normalized(0.0, 2.0), 2.25),
            (&[127, 4883, 10712, 5150, 104], normalized(-1.75, 0.25), 3.01),
        ] {
            let ratio = test.log_likelihood_ratio(Sample(counts));
            assert!((ratio - published).abs() < 0.01, "{ratio} for {published}");
        }
    }

    /// The likeliest way to get only wins with a normalised lead of t has just wins and losses, and makes a win
    /// 1 + t / sqrt(1 + t²) times as likely as with no lead.
    #[test]
    fn a_clean_sweep_has_the_ratio_of_the_closed_form() {
        for (counts, games) in [(&[0, 0, 5000][..], 1.0), (&[0, 0, 0, 0, 5000], 2.0)] {
            let t = 5.0 * std::f64::consts::LN_10 / 800.0 * f64::sqrt(games);
            let (ratio, exact) =
                (normalized(0.0, 5.0).log_likelihood_ratio(Sample(counts)), 5000.0 * (t / t.hypot(1.0)).ln_1p());
            assert!((ratio - exact).abs() < 0.01, "{ratio} for {exact}");
        }
    }

    #[test]
    fn bounds_are_walds() {
        let (lower, upper) = Sprt { beta: 0.1, ..sprt(0.0, 5.0) }.bounds();
        assert_eq!(format!("{lower:.2} {upper:.2}"), "-2.25 2.89");
    }

    #[test]
    fn a_few_equal_results_decide_nothing_but_many_do() {
        let test = sprt(0.0, 10.0);
        for few in [[0; 5], [0, 0, 0, 0, 5], [0, 0, 20, 0, 0], [0, 0, 0, 9, 0]] {
            assert_eq!([test, normalized(0.0, 10.0)].map(|test| test.accepted(Sample(&few))), [None; 2], "{few:?}");
        }
        assert_eq!(test.accepted(Sample(&[0, 0, 200, 0, 0])), Some(Hypothesis::H0));
        assert_eq!(test.accepted(Sample(&[0, 0, 0, 0, 200])), Some(Hypothesis::H1));
    }
}
