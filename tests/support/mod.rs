//! Terminals, SSH clients and pages for the tests and the benchmarks. Each uses only a part.
#![allow(dead_code)]

pub mod client;
pub mod display;
pub mod old_class;
pub mod page;
pub mod pty;
pub mod relay;
pub mod server;
