//! The pieces of `printf`, called one by one as clang's code calls them.

use gcnlib::sim::{Call, Folding, Grid, Program};

use crate::support::{model, target};
use crate::{Machine, programs, service_targets, sorted_lines};

const NAMES: [&str; 7] = [
    "__ockl_printf_begin",
    "__ockl_printf_append_args",
    "__ockl_printf_append_string_n",
    "__ockl_fprintf_stdout_begin",
    "__ockl_fprintf_stderr_begin",
    "__ockl_fprintf_append_args",
    "__ockl_fprintf_append_string_n",
];

/// A message for each work-item, on its way.
struct Messages<'a> {
    program: &'a Program,
    machine: Machine,
    family: &'a str,
    /// Each message's descriptor, and after its end the result of `printf`.
    descriptors: Vec<u64>,
}

fn launch(call: Call, items: usize) -> Call {
    call.grid(Grid::new([items as u32], [64]))
        .shuffled(items as u64)
}

impl<'a> Messages<'a> {
    fn begin(program: &'a Program, name: &'a str, items: usize) -> Self {
        let mut machine = Machine::new(8, 0);
        let is_plain = name == NAMES[0];
        let call = if is_plain {
            program.call(name).all(0u64)
        } else {
            program.call(name)
        };
        let descriptors = machine.run(launch(call, items)).unwrap();
        Messages {
            program,
            machine,
            family: if is_plain { "printf" } else { "fprintf" },
            descriptors,
        }
    }

    /// Each string ends where its buffer does, and starts at any alignment. `None` is the null
    /// pointer.
    fn strings(mut self, string: impl Fn(usize) -> Option<String>, is_last: bool) -> Self {
        let place = |item| match string(item) {
            Some(text) => {
                let bytes = format!("{}{text}\0", "?".repeat(item % 7));
                (
                    self.machine.global(bytes.as_bytes()) + item as u64 % 7,
                    text.len() as u64 + 1,
                )
            }
            None => (0, 0),
        };
        let (addresses, lengths): (Vec<u64>, Vec<u64>) =
            (0..self.descriptors.len()).map(place).unzip();
        let name = format!("__ockl_{}_append_string_n", self.family);
        let call = self
            .program
            .call(&name)
            .each(&self.descriptors)
            .each(&addresses)
            .each(&lengths);
        self.descriptors = self
            .machine
            .run(launch(call.all(u32::from(is_last)), addresses.len()))
            .unwrap();
        self
    }

    /// `count` says how many of `words` an item sends.
    fn words(mut self, words: [u64; 7], count: impl Fn(usize) -> u32, is_last: bool) -> Self {
        let counts: Vec<u32> = (0..self.descriptors.len()).map(count).collect();
        let name = format!("__ockl_{}_append_args", self.family);
        let call = self
            .program
            .call(&name)
            .each(&self.descriptors)
            .each(&counts);
        let call = words
            .into_iter()
            .fold(call, |call, word| call.all(word))
            .all(u32::from(is_last));
        self.descriptors = self.machine.run(launch(call, counts.len())).unwrap();
        self
    }

    #[track_caller]
    fn assert_printed(&self, to_stderr: bool, line: impl Fn(usize) -> String) {
        let lines: Vec<String> = (0..self.descriptors.len()).map(line).collect();
        assert_eq!(
            self.descriptors,
            lines
                .iter()
                .map(|line| line.len() as u64)
                .collect::<Vec<_>>()
        );
        let mut streams = [self.machine.host.stdout(), self.machine.host.stderr()];
        streams.rotate_left(to_stderr.into());
        assert_eq!(
            streams.map(sorted_lines),
            [sorted_lines(lines.concat().as_bytes()), vec![]]
        );
    }
}

fn letters(count: usize) -> String {
    "abcdefghijklmnopqrstuvwxyz"
        .chars()
        .cycle()
        .take(count)
        .collect()
}

#[test]
fn strings_of_every_length_and_any_number_of_words_arrive() {
    for (target, begin) in service_targets()
        .into_iter()
        .zip([NAMES[0], NAMES[3], NAMES[4]])
    {
        for (_, program) in programs(&target, &NAMES) {
            let format = |item: usize| Some(format!("{}%s|%s\n", "%d ".repeat(item % 8)));
            Messages::begin(&program, begin, 130)
                .strings(format, false)
                .words([1, 2, 3, 4, 5, 6, 7], |item| item as u32 % 8, false)
                .strings(|item| (item % 3 != 0).then(|| letters(item)), false)
                .strings(|item| (item != 5).then(|| letters(129 - item)), true)
                .assert_printed(begin == NAMES[4], |item| {
                    let first = if item % 3 == 0 { 0 } else { item };
                    let second = if item == 5 { 0 } else { 129 - item };
                    format!(
                        "{}{}|{}\n",
                        &"1 2 3 4 5 6 7 "[..item % 8 * 2],
                        letters(first),
                        letters(second)
                    )
                });
        }
    }
}

/// As in an assertion's handler, whose optimiser knows where each descriptor came from.
#[test]
fn a_message_for_stderr_arrives_when_it_is_sent_inline() {
    for target in service_targets() {
        let model = model::ours(&target).folding(Folding::Everything);
        let program = model.compile(NAMES).unwrap();
        Messages::begin(&program, NAMES[4], 70)
            .strings(|_| Some("%s %d\n".into()), false)
            .strings(|item| Some(letters(item)), false)
            .words([7; 7], |_| 1, true)
            .assert_printed(true, |item| format!("{} 7\n", letters(item)));
    }
}

#[test]
fn the_host_formats_as_c_does() {
    let words = [
        -5i64 as u64,
        2,
        1.5f64.to_bits(),
        0x1FF,
        1 << 40,
        0x10,
        0.25f64.to_bits(),
    ];
    for (_, program) in programs(&target("gfx1100"), &NAMES) {
        Messages::begin(&program, NAMES[0], 1)
            .strings(|_| Some("[%*.*f] %hhu %+zd %p %a 100%%\n".into()), false)
            .words(words, |_| 7, true)
            .assert_printed(false, |_| {
                "[1.50 ] 255 +1099511627776 0x10 0x1p-2 100%\n".into()
            });
    }
}
