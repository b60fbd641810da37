#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nimsum::fuzzing::batch(bytes));
