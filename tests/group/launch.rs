//! Runs a function twice in a row over a grid, and compares each work-item's results with the
//! specification's.

use std::collections::BTreeMap;

use fastrand::Rng;
use gcnlib::emit::Ty;
use gcnlib::sim::{Grid, Program};
use gcnlib::{Symbol, Target};

use crate::masks::Mask;
use crate::specification::{Among, Case, Specification, Team};
use crate::support::numbers::packed_size;
use crate::values::{Value, same};

/// A grid, and the size of its groups.
#[derive(Clone, Debug)]
pub struct Shape {
    pub items: Vec<u32>,
    pub group: Vec<u32>,
}

impl Shape {
    pub fn one_group(sides: &[u32]) -> Shape {
        Shape {
            items: sides.into(),
            group: sides.into(),
        }
    }

    /// As many work-items in at most `dimensions` dimensions.
    fn flattened(&self, dimensions: usize) -> Shape {
        let flatten = |sides: &[u32]| {
            let (kept, merged) = sides.split_at(dimensions.min(sides.len()) - 1);
            [kept, &[merged.iter().product()]].concat()
        };
        Shape {
            items: flatten(&self.items),
            group: flatten(&self.group),
        }
    }

    fn grid(&self) -> Grid {
        Grid::new(&self.items, &self.group)
    }

    /// Each group's sides, and where its work-items come in the grid's order.
    fn groups(&self) -> Vec<([u32; 3], Vec<usize>)> {
        let [width, height, depth] = three_sides(&self.items);
        let full = three_sides(&self.group);
        let mut groups = BTreeMap::<_, ([u32; 3], Vec<usize>)>::new();
        for index in 0..width * height * depth {
            let at = [
                index % width,
                index / width % height,
                index / width / height,
            ];
            let (sides, members) = groups
                .entry([at[0] / full[0], at[1] / full[1], at[2] / full[2]])
                .or_default();
            *sides = [
                at[0] % full[0] + 1,
                at[1] % full[1] + 1,
                at[2] % full[2] + 1,
            ];
            members.push(index as usize);
        }
        groups.into_values().collect()
    }
}

fn three_sides(sides: &[u32]) -> [u32; 3] {
    [0, 1, 2].map(|axis| sides.get(axis).copied().unwrap_or(1))
}

fn llvm_type(ty: Ty) -> String {
    let scalar = if ty.is_float() {
        ty.scalar().to_string()
    } else {
        format!("i{}", ty.bits())
    };
    if ty.lanes() > 1 {
        format!("<{} x {scalar}>", ty.lanes())
    } else {
        scalar
    }
}

pub fn twice_name(symbol: &Symbol) -> String {
    format!("twice.{}", symbol.name())
}

/// LLVM text of a function that takes whether the work-item joins in and two sets of arguments, and
/// gives two results.
pub fn twice(symbol: &Symbol) -> String {
    let name = symbol.name();
    let result = llvm_type(symbol.result());
    let params = |call| {
        let numbered = symbol.params().iter().enumerate();
        numbered
            .map(|(index, ty)| format!("{} %{call}{index}", llvm_type(*ty)))
            .collect::<Vec<_>>()
    };
    let [first, second] = ["a", "b"].map(|call| params(call).join(", "));
    let all = [vec!["i1 %joins".into()], params("a"), params("b")]
        .concat()
        .join(", ");
    let pair = format!("{{ {result}, {result} }}");
    format!(
        "declare {result} @{name}({first}) convergent
         define {pair} @{twice}({all}) convergent {{
             br i1 %joins, label %calls, label %idle
         calls:
             %first = call {result} @{name}({first})
             %second = call {result} @{name}({second})
             %one = insertvalue {pair} poison, {result} %first, 0
             %both = insertvalue {pair} %one, {result} %second, 1
             ret {pair} %both
         idle:
             ret {pair} zeroinitializer
         }}\n",
        twice = twice_name(symbol)
    )
}

/// For each work-item of the grid, its two calls if it makes them.
fn cases(symbol: &Symbol, target: &Target, shape: &Shape, rng: &mut Rng) -> Vec<Option<[Case; 2]>> {
    let specification = Specification::of(symbol);
    let wave = target.wave.lanes() as usize;
    let mut cases = vec![None; shape.items.iter().product::<u32>() as usize];
    let mut masks = Mask::ALL.iter().cycle().skip(rng.usize(..Mask::ALL.len()));
    for (sides, members) in shape.groups() {
        let team_size = if specification.among == Among::Group {
            members.len()
        } else {
            wave
        };
        for (number, members) in members.chunks(team_size).enumerate() {
            let active = match specification.among {
                Among::ActiveLanes => masks.next().unwrap().lanes(members.len(), rng),
                Among::Wave | Among::Group => vec![true; members.len()],
            };
            let team = Team {
                active,
                number,
                wave,
                sides,
                full_group: shape.group.iter().product::<u32>() as usize,
                finite_only: target.finite_only,
            };
            let [first, second] = [0, 1].map(|call| specification.cases(&team, call, rng));
            for ((lane, first), second) in team.lanes().zip(first).zip(second) {
                cases[members[lane]] = Some([first, second]);
            }
        }
    }
    cases
}

#[derive(Debug)]
pub enum Failure {
    /// The model has stopped the launch with this error.
    Refused(String),
    Wrong(WrongResult),
}

#[derive(Debug)]
#[allow(dead_code, reason = "the message of a failure shows every field")]
pub struct WrongResult {
    pub item: usize,
    /// The work-item's place in its wave.
    pub lane: usize,
    pub args: Vec<Value>,
    pub got: Value,
    pub expected: Value,
}

/// Everything that goes wrong in one launch.
pub fn failures(
    program: &Program,
    symbol: &Symbol,
    target: &Target,
    shape: &Shape,
    rng: &mut Rng,
) -> Vec<Failure> {
    let shape = &shape.flattened(Specification::of(symbol).most_dimensions());
    let cases = cases(symbol, target, shape, rng);
    let mut columns = vec![
        cases
            .iter()
            .map(|calls| u8::from(calls.is_some()))
            .collect::<Vec<_>>(),
    ];
    for call in 0..2 {
        for (index, ty) in symbol.params().iter().enumerate() {
            let mut column = Vec::new();
            let unused = vec![0; packed_size(*ty)];
            for calls in &cases {
                column.extend_from_slice(
                    calls
                        .as_ref()
                        .map_or(&unused, |calls| &calls[call].args[index]),
                );
            }
            columns.push(column);
        }
    }
    let name = twice_name(symbol);
    let call = columns
        .iter()
        .fold(program.call(&name), |call, column| call.each(column));
    let found: Vec<u8> = match call.grid(shape.grid()).shuffled(rng.u64(..)).run() {
        Ok(found) => found,
        Err(error) => return vec![Failure::Refused(error.to_string())],
    };
    assert_eq!(found.len(), 2 * cases.len() * packed_size(symbol.result()));

    let mut lanes = vec![0; cases.len()];
    for (_, members) in shape.groups() {
        for (place, item) in members.into_iter().enumerate() {
            lanes[item] = place % target.wave.lanes() as usize;
        }
    }
    let wrong = |(index, got): (usize, &[u8])| {
        let item = index / 2;
        let case = &cases[item].as_ref()?[index % 2];
        let expected = case.expected.as_ref()?;
        (!same(symbol.result(), expected, got)).then(|| WrongResult {
            item,
            lane: lanes[item],
            args: case.args.clone(),
            got: got.into(),
            expected: expected.clone(),
        })
    };
    let results = found.chunks(packed_size(symbol.result()));
    results
        .enumerate()
        .filter_map(wrong)
        .map(Failure::Wrong)
        .collect()
}
