#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pentachess_fuzz::talk("xboard", input));
