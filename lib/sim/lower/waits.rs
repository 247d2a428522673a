//! The position of each place where a lane may wait. Lanes that have diverged meet again because
//! those at the lowest position run first.
//!
//! Positions follow program order. A lane that goes round a loop waits at a position after the
//! loop's body, so none begins an iteration while another is still in the one before.

use std::collections::{HashMap, HashSet};

use super::function::Lowering;
use super::order::{self, Edge, Loop, Piece};
use crate::llvm::edit::{Block, Call, Function, Instruction, Value};
use crate::sim::operations::Operation;

struct Flow<'m> {
    blocks: Vec<Block<'m>>,
    edges: Vec<Edge>,
    waits: HashSet<Call<'m>>,
    /// The last position that was given out.
    position: u64,
    /// How many of the waits so far are not barriers.
    partial_waits: usize,
}

fn set_position<'m>(wait: Call<'m>, position: Value<'m>) {
    wait.set_operand(wait.argument_count() - 1, position);
}

impl<'m> Lowering<'_, 'm> {
    pub(super) fn number_waits(&mut self, function: Function<'m>) {
        let blocks = function.blocks();
        let numbers: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut edges = Vec::new();
        for (from, block) in blocks.iter().enumerate() {
            for successor in block.successors() {
                let to = numbers[&successor];
                edges.push(Edge { from, to });
            }
        }
        let pieces = order::sort(blocks.len(), &edges);
        let mut flow = Flow {
            blocks,
            edges,
            waits: self.body.waits.iter().copied().collect(),
            position: 0,
            partial_waits: 0,
        };
        self.number_pieces(&mut flow, &pieces);
    }

    fn number_pieces(&mut self, flow: &mut Flow<'m>, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Block(block) => self.number_block(flow, *block),
                Piece::Loop(cycle) => self.number_loop(flow, cycle),
            }
        }
    }

    fn number_block(&self, flow: &mut Flow<'m>, block: usize) {
        let instructions = flow.blocks[block].instructions();
        for call in instructions.into_iter().filter_map(Instruction::as_call) {
            if flow.waits.contains(&call) {
                flow.position += 1;
                flow.partial_waits += usize::from(!self.body.barriers.contains(&call));
                set_position(call, self.editor.integer(32).constant(flow.position));
            }
        }
    }

    /// If a lane may wait in `cycle`, lanes also meet at its header: at a position before the body
    /// when they enter, and at one after it when they go round. A loop whose only waits are barriers
    /// needs neither, since no lane passes one alone.
    fn number_loop(&mut self, flow: &mut Flow<'m>, cycle: &Loop) {
        flow.position += 1;
        let entering = flow.position;
        let waits_before = flow.partial_waits;
        self.number_pieces(flow, &cycle.body);
        if flow.partial_waits == waits_before {
            return;
        }
        flow.position += 1;
        let repeating = flow.position;

        let editor = self.editor;
        let header = flow.blocks[cycle.header];
        let word = editor.integer(32);
        editor.before(header.instructions()[0]);
        let position = editor.phi(word);
        for edge in flow.edges.iter().filter(|edge| edge.to == cycle.header) {
            let value = if cycle.members.contains(&edge.from) {
                repeating
            } else {
                entering
            };
            position.add_incoming(word.constant(value), flow.blocks[edge.from]);
        }
        editor.before(header.start());
        set_position(self.perform(Operation::Meet), position.value());
    }
}
