//! HIP's `printf`. A message goes to the host in pieces, each after a descriptor; the host formats
//! it at its end.
//!
//! A function that makes a call needs a stack for its return address, and that gives its kernel
//! scratch memory. So all of `printf` shares one function that calls nothing. A failed assertion
//! cannot call even that, since HIP and Triton keep its handler a function of its own. Its message,
//! which is the one for stderr, is sent inline.

use super::hostcall;
use crate::builtins::abi::hostcall::Service;
use crate::builtins::abi::message::{
    BEGINS, COUNT_MASK, COUNT_SHIFT, ENDS, SPARE_BIT, STDERR, STDOUT, WORDS_IN_PIECE,
};
use crate::builtins::prelude::*;

const TEXT: Ty = U8.const_ptr(Space::Generic);
const WORD_NAMES: [&str; WORDS_IN_PIECE] = ["w0", "w1", "w2", "w3", "w4", "w5", "w6"];

/// Marks each descriptor of a message that is sent inline. The host never sees it.
const IS_INLINE: u64 = SPARE_BIT;

/// What one call adds to a message: `count` of the `words`, or a text. Then the first two words are
/// its address and its length. The sender holds all words while it waits for a packet, so a text
/// takes no registers of its own.
struct Part {
    is_text: Val,
    count: Val,
    words: Vec<Val>,
}

/// `words`, and then zeros.
fn as_piece(words: &[Val]) -> Vec<Val> {
    let mut words = words.to_vec();
    words.resize(WORDS_IN_PIECE, U64.lit(0));
    words
}

fn with_count(descriptor: Val, count: Val) -> Val {
    (descriptor & !COUNT_MASK) | (count.min(WORDS_IN_PIECE).cast(U64) << COUNT_SHIFT)
}

impl Part {
    fn of_words(count: Val, words: &[Val]) -> Part {
        Part {
            is_text: BOOL.lit(false),
            count,
            words: as_piece(words),
        }
    }

    /// A null `text` goes as an empty string does: one word of zeros.
    fn of_text(text: Val, length: Val) -> Part {
        let is_text = text.address().ne(0) & length.ne(0);
        Part {
            is_text,
            count: U32.lit(1),
            words: as_piece(&[select(is_text, text.address(), 0), length]),
        }
    }

    /// What [`Senders`] take.
    fn arguments(self, descriptor: Val, is_last: Val) -> Vec<Val> {
        let descriptor = with_count(descriptor, self.count);
        [vec![descriptor], self.words, vec![self.is_text, is_last]].concat()
    }
}

/// The next value of a loop's counter, hidden so that the loop is not unrolled. That would triple
/// its code, and gain nothing beside the wait for the host.
fn keep_rolled(counter: Val) -> Val {
    counter.pinned_to_vector_registers()
}

/// The eight bytes of `text` from `start` on, with zeros for those from `length` on, which are not
/// read.
fn word_of(text: Val, start: Val, length: Val) -> Val {
    let whole = || text.field(start, U64).load_aligned(1);
    let prepend = |[word, end]: [Val; 2]| {
        let place = keep_rolled(end - 1);
        [(word << 8) | text.offset(place).load().cast(U64), place]
    };
    let last = || repeat_while([U64.lit(0), length], |[_, end]| end.gt(start), prepend)[0];
    branch((start + 8).le(length), whole, last)
}

/// Stores a piece's words from the start of `text`.
fn store_text(first: Val, text: Val, length: Val) {
    repeat_until(U32.lit(0), |index| {
        first.offset(index).store(word_of(text, index * 8, length));
        let next = keep_rolled(index + 1);
        (next, next.eq(WORDS_IN_PIECE))
    });
}

/// Sends a [`Part`] in as many pieces as it takes. `descriptor` has its count. Gives the next
/// descriptor, or after the message's last piece the result of `printf`.
fn send(descriptor: Val, words: Vec<Val>, is_text: Val, is_last: Val) -> Val {
    const PIECE_BYTES: usize = 8 * WORDS_IN_PIECE;
    let send_piece = |(descriptor, words): (Val, Vec<Val>)| {
        let [address, length] = [words[0], words[1]];
        let bytes = length.min(PIECE_BYTES).cast(U32);
        let descriptor = select(
            is_text,
            with_count(descriptor, (bytes + 7) >> 3),
            descriptor,
        );
        let is_sent = !is_text | length.le(PIECE_BYTES);
        let descriptor = descriptor | select(is_sent & is_last, U64.lit(ENDS), 0);
        let reply = hostcall::call_filling(Service::Printf, |slot| {
            slot.store(descriptor);
            branch(
                is_text,
                || store_text(slot.offset(1), address.to_pointer(TEXT), bytes),
                || hostcall::store_words(slot.offset(1), &words),
            )
        });
        // Only a text has a second piece, so no other words need be kept for it.
        let rest = as_piece(&[address + PIECE_BYTES, length - PIECE_BYTES]);
        ((reply.lane(0), rest), is_sent)
    };
    repeat_until((descriptor, words), send_piece).0
}

/// [`send`], as the function that a kernel's messages share and as one that is always inlined.
#[derive(Clone, Copy)]
struct Senders {
    shared: Function,
    inline: Function,
}

impl Senders {
    fn define(lib: &mut Catalog) -> Senders {
        let mut define = |name: &str, mark: Mark| {
            let names = [&["descriptor"], &WORD_NAMES[..], &["is_text", "is_last"]].concat();
            let doc = "Adds to a message as many of w0 to w6 as the descriptor says, \
                       or the w1 bytes of text at w0.";
            let params = [U64, U64, U64, U64, U64, U64, U64, U64, BOOL, BOOL];
            let function = heading(name, names, doc);
            let function = lib.define_in(Home::Ockl, &function, params, U64, |args| {
                let [descriptor, words @ .., is_text, is_last] = args;
                send(descriptor, words.to_vec(), is_text, is_last)
            });
            lib.mark(function, mark);
            function
        };
        Senders {
            shared: define("__gcnlib_print", Mark::NoInline),
            inline: define("__gcnlib_print_inline", Mark::AlwaysInline),
        }
    }

    /// As [`send`], but `descriptor` may have [`IS_INLINE`], and the next one then has it too.
    fn append(self, descriptor: Val, is_last: Val, part: Part) -> Val {
        let mark = descriptor & IS_INLINE;
        let args = part.arguments(descriptor & !IS_INLINE, is_last);
        // Only an inlined function may be called from a constant's arm alone: clang 19 crashes on
        // any other at -O0.
        let next = branch(
            mark.is_constant() & mark.ne(0),
            || self.inline.call(args.clone()),
            || self.shared.call(args.clone()),
        );
        select(is_last, next, (next & !IS_INLINE) | mark)
    }
}

/// Begins a message for `stream`, by one of the [`Senders`].
fn begin(sender: Function, stream: Val) -> Val {
    let part = Part::of_words(U32.lit(1), &[stream]);
    sender.call(part.arguments(U64.lit(BEGINS), BOOL.lit(false))) & !IS_INLINE
}

pub(super) fn define(lib: &mut Catalog) {
    let senders = Senders::define(lib);

    let printf_begin = heading(
        "__ockl_printf_begin",
        ["control"],
        "Begins a message for stdout, and gives its descriptor. control is 0.",
    );
    let printf_begin = lib.define(&printf_begin, [U64], U64, move |[control]| {
        begin(senders.shared, control)
    });

    let to_stdout = heading(
        "__ockl_fprintf_stdout_begin",
        [],
        "Begins a message for stdout, and gives its descriptor.",
    );
    let to_stdout = lib.define(&to_stdout, [], U64, move |[]| {
        begin(senders.shared, U64.lit(STDOUT))
    });

    let to_stderr = heading(
        "__ockl_fprintf_stderr_begin",
        [],
        "Begins a message for stderr, and gives its descriptor.",
    );
    let to_stderr = lib.define(&to_stderr, [], U64, move |[]| {
        begin(senders.inline, U64.lit(STDERR)) | IS_INLINE
    });

    let append_args = heading(
        "__ockl_printf_append_args",
        [&["descriptor", "count"], &WORD_NAMES[..], &["is_last"]].concat(),
        "Adds the first count of w0 to w6 to a message, and gives the next descriptor. \
         If is_last is not 0, ends the message and gives the result of printf.",
    );
    let params = [U64, U32, U64, U64, U64, U64, U64, U64, U64, U32];
    let with_args = lib.define(&append_args, params, U64, move |args| {
        let [descriptor, count, words @ .., is_last] = args;
        senders.append(descriptor, is_last.ne(0), Part::of_words(count, &words))
    });
    lib.alias(&append_args.named("__ockl_fprintf_append_args"), with_args);

    let append_string = heading(
        "__ockl_printf_append_string_n",
        ["descriptor", "text", "length", "is_last"],
        "Adds length bytes of text, its NUL included, to a message, and \
         gives the next descriptor. If is_last is not 0, ends the message \
         and gives the result of printf.",
    );
    let params = [U64, TEXT, U64, U32];
    let with_string = lib.define(&append_string, params, U64, move |args| {
        let [descriptor, text, length, is_last] = args;
        senders.append(descriptor, is_last.ne(0), Part::of_text(text, length))
    });
    lib.alias(
        &append_string.named("__ockl_fprintf_append_string_n"),
        with_string,
    );

    // Only their caller knows a descriptor's mark.
    for function in [printf_begin, to_stdout, to_stderr, with_args, with_string] {
        lib.mark(function, Mark::AlwaysInline);
    }
}
