//! The solver against the `ogs` crate in the same run, and against its own size.

mod common;

use std::process::{Command, Stdio};
use std::time::Duration;

use common::{median_of, report, report_ratio, status, time};
use nimsum::ai::{Opponent, Solved, Strength};
use ogs::{RCSolver, Solver};
use rustc_hash::FxHashMap;

const FRAME: Duration = Duration::from_micros(16_667);
const BATCH_ROUNDS: usize = 9;

fn solve(text: &str) -> Solved {
    Solved::new(text.parse().unwrap()).unwrap()
}

struct PeerRun {
    taken: Duration,
    last_value: u64,
}

/// Has `ogs` work out this many values.
fn peer(code: &str, values: usize) -> PeerRun {
    let mut last = 0;
    let taken = time(|| {
        let mut solver = RCSolver::<true, ()>::with_capacity(code.parse().unwrap(), values);
        last = solver.nth(values - 1).unwrap();
    });
    PeerRun {
        taken,
        last_value: last.into(),
    }
}

fn run(arguments: &[&str]) {
    let output = Command::new(env!("CARGO_BIN_EXE_nimsum"))
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success());
}

fn peak_memory() {
    for (text, values) in [
        ("octal:0.161 999999", 1e6),
        ("take:123457,700001,999983,1000000 9999999", 1e7),
    ] {
        let before = status("self", "VmRSS");
        solve(text);
        let bytes = (status("self", "VmHWM") - before) * 1024.0;
        report("peak bytes a value", bytes / values, 16.0, text);
    }
}

/// Returns the time that `ogs` took.
fn octal_against_ogs(code: &str) -> Duration {
    let theirs = peer(code, 1_000_000);
    let text = format!("octal:{code} 999999");
    let ours = time(|| assert_eq!(solve(&text).grundy(), Some(theirs.last_value)));
    report_ratio(
        &format!("10^6 values of {code} / ogs"),
        ours,
        theirs.taken,
        1.0,
    );
    theirs.taken
}

fn tables_against_ogs() {
    let yardstick = octal_against_ogs("0.6");
    octal_against_ogs("0.161");

    let grundy = time(|| solve("grundy 999999"));
    report_ratio("10^6 values of grundy / ogs on 0.6", grundy, yardstick, 2.0);

    let squares = time(|| solve("squares 999999"));
    report_ratio(
        "10^6 values of squares / ogs on 0.6",
        squares,
        yardstick,
        1.0 / 6.0,
    );

    let printed = median_of(9, || run(&["table", "kayles", "--to", "99999", "--json"]));
    let theirs = peer("0.77", 100_000).taken;
    report_ratio(
        "10^5 values of Kayles, printed by the program / ogs",
        printed,
        theirs,
        0.01,
    );
}

/// The value of `last` when up to half may be taken, by the method that a written rule gets.
fn up_to_half_in_rust(last: usize) -> u64 {
    let mut values: Vec<u16> = Vec::new();
    let mut seen_by = vec![u32::MAX; usize::from(u16::MAX) + 1];
    for pile in 0..=last {
        for taken in 1..=pile / 2 {
            seen_by[usize::from(values[pile - taken])] = pile as u32;
        }
        let seen = seen_by.iter().take_while(|&&seen| seen == pile as u32);
        values.push(seen.count() as u16);
    }
    values[last].into()
}

const WYTHOFF: &str =
    "(a,b): (a-k,b) for k in 1..a; (a,b-k) for k in 1..b; (a-k,b-k) for k in 1..a";

/// The value of a pair, by the memoised search that a written rule gets.
fn wythoff_in_rust((a, b): (u32, u32), values: &mut FxHashMap<(u32, u32), u16>) -> u16 {
    let mut is_reached = [false; 1_000];
    let mut reach = |option| {
        let known = values.get(&option).copied();
        is_reached[usize::from(known.unwrap_or_else(|| wythoff_in_rust(option, values)))] = true;
    };
    (0..a).for_each(|x| reach((x, b)));
    (0..b).for_each(|y| reach((a, y)));
    (1..=a.min(b)).for_each(|k| reach((a - k, b - k)));
    let mex = is_reached.iter().take_while(|&&it| it).count() as u16;
    values.insert((a, b), mex);
    mex
}

const TO_REFUSE: &str = "NIMSUM_BENCH_REFUSE";
/// Costly arithmetic, huge counts of parts, cycles, endless growth, and costly coins.
const REFUSED: [&str; 26] = [
    "rule:{n-k for k in 1..n} 1000000",
    "rule:{0 for k in 1..n} 1000000",
    "rule:{0 for k in 1..n if k} 1000000",
    "rule:{n-1 for k in 1..n if (9^18+k)%n/k == -1} 1000000",
    "rule:{n-1 for k in 1..n if gcd(9^18+k, 7^21) < 0} 1000000",
    "rule:{n-1 for k in 1..n if isqrt(9^18+k) < (-1)^k} 1000000",
    "rule:{n-1 for k in 1..n if not not not prime(k*n%10^6)} 1000000",
    "rule:{a, n-a for a in 1..n-1} 1000000",
    "rule:{0 for a in 1..n for b in 1..a/n} 1000000",
    "rule:{10^18 of 1} 1000000",
    "rule:{n-1 of 1} 1000000",
    "rule:{1..isqrt(n)-1, 0..0} 1000000",
    "misere rule:{n-1 of 1; n/3 of 2; n/4 of 3} 20000",
    "misere rule:{d of n/d for d in 2..n if n%d == 0; n-1} 3000",
    "rule:{(a,b): ((a+1)%10^6,b)} 0 0",
    "rule:{(a,b): (a+1,b)} 0 0",
    "rule:{(a,b): (a+k,b+1) for k in 1..20000} 0 0",
    "rule:{(a,b): (a-1,b); (a-61*k,b) for k in 1..a/61} 99000 0",
    "rule:{(a,b): (a-k,b) for k in 1..a; (a,b-k) for k in 1..b} 1000 1000",
    "rule:{(a,b): (a-1,b); (a*k*7919%(a+1)-1,b) for k in 1..30} 1000000 0",
    "rule:{(a,b,c,d,e,f,g,h): (a-1,b,c,d,e,f,g,h); (a,b-k,c,d,e,f,g,h) for k in 1..b} 60000 99 0 0 0 0 0 0",
    "misere rule:{(a,b): (a-k,b) for k in 1..a; (a,b-k) for k in 1..b} 300 300",
    "coins:{a, b, c, d, e for a in 1..n-1 for b in 1..a-1 for c in 1..b-1 for d in 1..c-1 for e in 1..d-1} 64",
    "coins:{none for k in 1..4900000; n if n == 64} 64",
    "misere coins:{none for k in 1..100000; a, b, c for a in 1..n-1 for b in 1..a-1 for c in 1..b-1} 63 64",
    "misere coins:{a, b, c, d for a in 1..n-1 for b in 1..a-1 for c in 1..b-1 for d in 1..c-1} 60",
];

fn written_rules() {
    let last = std::hint::black_box(20_000);
    let text = format!("rule:{{n-k for k in 1..n/2}} {last}");
    assert_eq!(solve(&text).grundy(), Some(up_to_half_in_rust(last)));
    let written = median_of(5, || solve(&text));
    let native = median_of(5, || up_to_half_in_rust(last));
    report_ratio(
        "take up to half to 20,000, written / in Rust",
        written,
        native,
        5.0,
    );

    let side = std::hint::black_box(300);
    let text = format!("rule:{{{WYTHOFF}}} {side} {side}");
    let in_rust = || wythoff_in_rust((side, side), &mut FxHashMap::default());
    assert_eq!(solve(&text).grundy(), Some(in_rust().into()));
    let (written, native) = (median_of(5, || solve(&text)), median_of(5, in_rust));
    report_ratio(
        "Wythoff to 300x300, written / in Rust",
        written,
        native,
        10.0,
    );
}

/// Each refusal has a process of its own, so that its peak memory is its own.
fn refusals_of_written_rules() {
    let (mut slowest, mut largest) = (Duration::ZERO, 0.0_f64);
    for position in REFUSED {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.env(TO_REFUSE, position).output().unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        let (seconds, kilobytes) = output.trim().split_once(' ').expect(position);
        slowest = slowest.max(Duration::from_secs_f64(seconds.parse().unwrap()));
        largest = largest.max(kilobytes.parse().unwrap());
    }
    let what = "the slowest refusal of a written rule / 2 s";
    report_ratio(what, slowest, Duration::from_secs(2), 1.0);
    let what = "the largest refusal of a written rule / 512 MB";
    report(
        what,
        largest / 512_000.0,
        1.0,
        format!("{:.0} MB", largest / 1e3),
    );
}

/// Prints the seconds and the peak kilobytes that a refusal takes.
fn refuse(position: &str) {
    let taken = time(|| Solved::new(position.parse().unwrap()).unwrap_err());
    println!("{} {}", taken.as_secs_f64(), status("self", "VmHWM"));
}

/// The value of a whole bar, from a table of this one game. A bar is the path along its edge, as
/// bits: a 1 for each row, and a 0 for each column.
fn chomp_in_rust(rows: u32, columns: u32) -> u64 {
    let mut values = vec![0_u8; 1 << (rows + columns)];
    let whole = ((1 << rows) - 1) << columns;
    // The first path is the empty bar, and a move always lowers a path.
    for bar in (0..=whole)
        .filter(|bar: &usize| bar.count_ones() == rows)
        .skip(1)
    {
        let mut seen = 0_u128;
        let mut row_ends = bar;
        while row_ends != 0 {
            let end = row_ends.trailing_zeros();
            row_ends &= row_ends - 1;
            let mut starts = !bar & ((1 << end) - 1);
            while starts != 0 {
                let start = starts.trailing_zeros();
                starts &= starts - 1;
                let bitten = bar & ((2 << end) - (1 << start));
                let left = bar ^ bitten | ((1 << bitten.count_ones()) - 1) << start;
                seen |= u128::from(left != (1 << rows) - 1) << values[left];
            }
        }
        values[bar] = seen.trailing_ones() as u8;
    }
    values[whole].into()
}

fn chomp() {
    let (rows, columns) = std::hint::black_box((10, 12));
    let text = format!("chomp {rows}x{columns}");
    assert_eq!(solve(&text).grundy(), Some(chomp_in_rust(rows, columns)));
    let ours = median_of(5, || solve(&text));
    let plain = median_of(5, || chomp_in_rust(rows, columns));
    report_ratio("Chomp, 10x12 / a plain table in Rust", ours, plain, 3.0);
}

fn misere_kayles() {
    for (state, last) in [("won", 999), ("lost", 1_000)] {
        let text = format!("misere kayles {} {last}", "1000 ".repeat(19));
        let taken = median_of(9, || {
            Opponent::new(Strength::Perfect, 1).choose(&solve(&text))
        });
        let what = format!("misere Kayles, 20 rows, {state}: solve and move / a frame");
        report_ratio(&what, taken, FRAME, 1.0);
    }
}

fn scattered(pile: u64) -> u64 {
    pile * 2_654_435_761 % 1_000_003
}

fn many_piles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("piles.txt");
    let [tenth, whole] = [100_000_u64, 1_000_000].map(|piles| {
        let line: String = (1..=piles)
            .map(|pile| format!("{} ", scattered(pile)))
            .collect();
        std::fs::write(&path, line).unwrap();
        median_of(5, || {
            run(&["analyze", "--json", "--batch", path.to_str().unwrap()])
        })
    });
    report_ratio("analyze 10^6 piles / 10^5 piles", whole, tenth, 15.0);
}

/// The least time for each batch. They take turns, so that a busy moment slows them alike.
fn batches<const N: usize>(texts: [String; N], flags: &[&str]) -> [Duration; N] {
    let folder = tempfile::tempdir().unwrap();
    let path = |index: usize| folder.path().join(index.to_string());
    for (index, text) in texts.iter().enumerate() {
        std::fs::write(path(index), text).unwrap();
    }
    let mut least = [Duration::MAX; N];
    for _ in 0..BATCH_ROUNDS {
        for (index, least) in least.iter_mut().enumerate() {
            let mut command = Command::new(env!("CARGO_BIN_EXE_nimsum"));
            command
                .args(["analyze", "--batch"])
                .arg(path(index))
                .args(flags)
                .stdout(Stdio::null());
            *least = time(|| assert!(command.status().unwrap().success())).min(*least);
        }
    }
    least
}

fn many_lines(form: &str, flags: &[&str]) {
    let rising = |rule: &str| {
        (1..=100_000)
            .map(|pile| format!("{rule} {pile}\n"))
            .collect()
    };
    let [squares, largest, nim] = batches(
        [rising("squares"), "squares 100000".into(), rising("nim")],
        flags,
    );
    let what = format!("100,000 lines of squares / (the largest + as many of Nim), {form}");
    report_ratio(&what, squares, largest + nim, 3.0);
}

fn long_lists() {
    let folder = tempfile::tempdir().unwrap();
    let sizes = [100_000, 1_000_000];
    let steps = |count| (1..=count).map(|step| format!(" {}", scattered(step) * 999_983));
    let [tenth, whole] = batches(
        sizes.map(|count| format!("staircase{}", String::from_iter(steps(count)))),
        &["--json"],
    );
    report_ratio("a staircase of 10^6 steps / 10^5", whole, tenth, 15.0);

    let stalk: fn(u64) -> u64 = |vertex| vertex - 1;
    for (shape, below) in [
        ("stalk", stalk),
        ("bushy tree", |vertex| scattered(vertex) % vertex),
    ] {
        let position = |count: u64| {
            let path = folder.path().join(count.to_string());
            let edges = (1..=count).map(|vertex| format!("{} {vertex}\n", below(vertex)));
            std::fs::write(&path, String::from_iter(edges)).unwrap();
            format!("hackenbush:{}", path.display())
        };
        let [tenth, whole] = batches(sizes.map(position), &["--json"]);
        report_ratio(
            &format!("a {shape} of 10^6 edges / 10^5"),
            whole,
            tenth,
            15.0,
        );
    }
}

fn mock_turtles() {
    let heads = String::from_iter((1..=64).map(|place| format!(" {place}")));
    for (state, last) in [("lost", ""), ("won", "+ mock 5")] {
        let solved = solve(&(format!("mock{heads} ").repeat(20 - last.len().min(1)) + last));
        let taken = median_of(9, || Opponent::new(Strength::Perfect, 1).choose(&solved));
        report_ratio(
            &format!("mock, 20 rows of 64 heads, {state}: a move / a frame"),
            taken,
            FRAME,
            2.0,
        );
    }
}

fn misere_budget() {
    let refusal_time = |text: &str| time(|| Solved::new(text.parse().unwrap()).unwrap_err());
    let long_row = refusal_time("misere octal:0.137 1000");
    let full_search = refusal_time("misere octal:0.137 90");
    println!(
        "       spending the whole misere budget: {long_row:.2?} on one long row, \
         {full_search:.2?} on a row of 90"
    );
}

fn main() {
    if let Ok(position) = std::env::var(TO_REFUSE) {
        return refuse(&position);
    }
    // First, while this process's peak memory is still its own.
    peak_memory();
    tables_against_ogs();
    written_rules();
    refusals_of_written_rules();
    chomp();
    misere_kayles();
    many_piles();
    many_lines("as text", &[]);
    many_lines("as JSON", &["--json"]);
    long_lists();
    mock_turtles();
    misere_budget();
}
