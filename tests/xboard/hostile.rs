//! No input makes the program panic or hang.

#[path = "../common/arbitrary.rs"]
#[allow(dead_code)]
mod arbitrary;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::engine::run;
use crate::{GARDNER, MATE_IN_ONE, answers, start};

/// How each line that the protocol defines may start. Thinking and results start with a digit.
const STARTS: [&str; 12] = [
    "feature ",
    "setup ",
    "move ",
    "pong ",
    "Hint: ",
    "stat01: ",
    "offer draw",
    "Illegal move",
    "Error (",
    "tellusererror ",
    "# ",
    " ",
];

proptest! {
    #![proptest_config(arbitrary::seeded(60))]

    #[test]
    fn any_script_answers_each_ping_in_order_and_leaves_the_engine_sound(
        commands in vec(arbitrary::xboard_command(), 0..60),
    ) {
        let numbered = |(at, command): (usize, &String)| format!("{}\n", command.replace("ping N", &format!("ping {at}")));
        let script: String = commands.iter().enumerate().map(numbered).collect();
        let mut engine = start();
        let mut lines = engine.send(format!("{script}?\nforce\nexit\nping 100")).read_to("pong 100");
        let pings = (0..commands.len()).filter(|&at| commands[at] == "ping N").chain([100]);
        let pongs = lines.iter().filter_map(|line| line.strip_prefix("pong ")?.parse().ok());
        prop_assert_eq!(pongs.collect::<Vec<usize>>(), pings.collect::<Vec<_>>());
        lines.retain(|line| line.starts_with(|c: char| !c.is_ascii_digit()));
        prop_assert!(lines.iter().all(|line| STARTS.iter().any(|start| line.starts_with(start))), "{:#?}", lines);
        let plain = "option Style=Best\noption Skill Level=20\noption Level=0\nnopost\nst 1000\nsd 3";
        let mate = answers(&mut engine, &format!("{GARDNER}\n{plain}\n{MATE_IN_ONE}\ngo"));
        prop_assert_eq!(mate, ["move e1e5", "1-0 {White mates}"]);
        engine.finish();
    }

    #[test]
    fn any_bytes_leave_the_engine_running(bytes in vec(any::<u8>(), 0..3000)) {
        let lines = run([b"xboard\n", &bytes[..], b"\nforce\nping 1"].concat());
        prop_assert_eq!(lines.last().map(String::as_str), Some("pong 1"));
    }
}

#[test]
fn a_long_line_gets_a_short_error() {
    for length in [100_000, 2 << 20] {
        let lines = answers(&mut start(), &format!("usermove {}", "x".repeat(length)));
        assert!(matches!(&lines[..], [only] if only.len() < 300), "{length}");
    }
}
