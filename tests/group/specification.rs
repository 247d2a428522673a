//! What each function takes and gives, from the OpenCL specification and, for `__ockl_*`, from what
//! ROCm computes.

use fastrand::Rng;
use gcnlib::Symbol;

use crate::folds;
use crate::values::{Value, float, integer, random, to_float};

/// The work-items that must call a function together.
#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    ActiveLanes,
    Wave,
    Group,
}

/// A wave or a whole group. Its members are called lanes in either case.
pub struct Team {
    pub active: Vec<bool>,
    /// Which wave of its group it is.
    pub number: usize,
    pub wave: usize,
    pub sides: [u32; 3],
    pub full_group: usize,
    /// Whether the kernel has promised to pass no infinity or NaN.
    pub finite_only: bool,
}

impl Team {
    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        (0..self.active.len()).filter(|&lane| self.active[lane])
    }

    fn largest_wave(&self) -> usize {
        self.full_group.min(self.wave)
    }

    /// A power of two. The first `call` of a wave without gaps gets the largest that is allowed.
    fn cluster_size(&self, call: usize, rng: &mut Rng) -> usize {
        let largest = self.largest_wave().ilog2();
        if call == 0 && !self.active.contains(&false) {
            1 << largest
        } else {
            1 << rng.u32(..=largest)
        }
    }

    fn mask(&self, has: impl Fn(usize) -> bool) -> i128 {
        (0..self.largest_wave())
            .filter(|&lane| has(lane))
            .map(|lane| 1 << lane)
            .sum()
    }
}

/// One work-item's call.
#[derive(Clone)]
pub struct Case {
    pub args: Vec<Value>,
    /// `None` where the result is undefined.
    pub expected: Option<Value>,
}

pub struct Specification<'a> {
    symbol: &'a Symbol,
    /// The name without its prefix and its type: `reduce_add`, `wfred_add`.
    name: &'a str,
    pub among: Among,
}

impl<'a> Specification<'a> {
    pub fn of(symbol: &'a Symbol) -> Self {
        let full = symbol.source_name();
        let name = match full.strip_prefix("__ockl_") {
            Some(rest) => rest.rsplit_once('_').unwrap().0,
            None => ["sub_group_", "work_group_"]
                .iter()
                .find_map(|prefix| full.strip_prefix(prefix))
                .unwrap_or(full),
        };
        let among = match name {
            _ if full.starts_with("work_group_") || name.starts_with("wgred") => Among::Group,
            _ if ["reduce", "scan", "wfred", "wfscan"]
                .iter()
                .any(|kind| name.starts_with(kind)) =>
            {
                Among::Wave
            }
            "any" | "all" | "broadcast" => Among::Wave,
            _ => Among::ActiveLanes,
        };
        Specification {
            symbol,
            name,
            among,
        }
    }

    /// A broadcast names its source by as many ids as the group has dimensions.
    pub fn most_dimensions(&self) -> usize {
        if self.name == "broadcast" && self.among == Among::Group {
            self.symbol.params().len() - 1
        } else {
            3
        }
    }

    /// A call for each active lane. `call` counts those that the team has made before.
    pub fn cases(&self, team: &Team, call: usize, rng: &mut Rng) -> Vec<Case> {
        match self.name {
            _ if self.symbol.params().is_empty() => team
                .lanes()
                .map(|me| self.case([], self.query(team, me)))
                .collect(),
            "any" | "all" | "ballot" | "wfany" | "wfall" | "wfsame" => self.vote(team, rng),
            "non_uniform_any" | "non_uniform_all" => self.vote(team, rng),
            "non_uniform_all_equal" => self.all_equal(team, rng),
            "broadcast" | "non_uniform_broadcast" | "broadcast_first" | "wfbcast" => {
                self.broadcast(team, rng)
            }
            "shuffle" | "shuffle_xor" | "shuffle_up" | "shuffle_down" | "readuplane" => {
                self.shuffle(team, rng)
            }
            "rotate" => self.rotate(team, team.largest_wave(), rng),
            "clustered_rotate" => self.rotate(team, team.cluster_size(call, rng), rng),
            name if name.contains("ballot") => team
                .lanes()
                .map(|me| self.of_ballot(team, me, rng))
                .collect(),
            "alisa" => self.sums_from_the_top(team, rng),
            name if name.starts_with("clustered") => {
                self.fold(team, team.cluster_size(call, rng), rng)
            }
            _ => self.fold(team, team.active.len(), rng),
        }
    }

    /// Integers as the arguments from number `first` on.
    fn integers(
        &self,
        first: usize,
        args: impl IntoIterator<Item = i128>,
    ) -> impl Iterator<Item = Value> {
        self.symbol.params()[first..]
            .iter()
            .zip(args)
            .map(|(ty, x)| integer(*ty, x))
    }

    fn case<const N: usize>(&self, args: [i128; N], expected: i128) -> Case {
        Case {
            args: self.integers(0, args).collect(),
            expected: Some(integer(self.symbol.result(), expected)),
        }
    }

    fn query(&self, team: &Team, me: usize) -> i128 {
        let count = match self.name {
            "lane" | "get_sub_group_local_id" => me,
            "activelane" => team.lanes().take_while(|&lane| lane < me).count(),
            "elect" => usize::from(team.lanes().next() == Some(me)),
            "get_sub_group_id" => team.number,
            "get_sub_group_size" => team.active.len(),
            "get_max_sub_group_size" => team.largest_wave(),
            "get_num_sub_groups" => {
                (team.sides.iter().product::<u32>() as usize).div_ceil(team.wave)
            }
            "get_enqueued_num_sub_groups" => team.full_group.div_ceil(team.wave),
            "get_sub_group_eq_mask" => return team.mask(|lane| lane == me),
            "get_sub_group_lt_mask" => return team.mask(|lane| lane < me),
            "get_sub_group_le_mask" => return team.mask(|lane| lane <= me),
            "get_sub_group_gt_mask" => return team.mask(|lane| lane > me),
            "get_sub_group_ge_mask" => return team.mask(|lane| lane >= me),
            name => panic!("{name} has no specification"),
        };
        count as i128
    }

    /// All lanes agree, or all but one, or they vote at random.
    fn vote(&self, team: &Team, rng: &mut Rng) -> Vec<Case> {
        let usual = rng.bool();
        let style = rng.u8(..5);
        let lanes = team.lanes().collect::<Vec<_>>();
        let dissenter = *rng.choice(&lanes).unwrap();
        let mut dissents = |lane| {
            if style == 0 {
                rng.bool()
            } else {
                style > 2 && lane == dissenter
            }
        };
        let ayes: Vec<usize> = team
            .lanes()
            .filter(|&lane| dissents(lane) != usual)
            .collect();
        let expected = match self.name {
            "any" | "non_uniform_any" | "wfany" => i128::from(!ayes.is_empty()),
            "all" | "non_uniform_all" | "wfall" => i128::from(ayes == lanes),
            "wfsame" => i128::from(ayes.is_empty() || ayes == lanes),
            _ => ayes.iter().map(|lane| 1 << lane).sum(),
        };
        let mut predicate = |lane| {
            if ayes.binary_search(&lane).is_ok() {
                1 << rng.u32(..32)
            } else {
                0
            }
        };
        team.lanes()
            .map(|lane| self.case([predicate(lane)], expected))
            .collect()
    }

    /// All lanes have the same bits, or one lane differs in one bit. Floats may be zeros of both
    /// signs, which are equal, or NaNs, which are not.
    fn all_equal(&self, team: &Team, rng: &mut Rng) -> Vec<Case> {
        let ty = self.symbol.params()[0];
        let mut values = vec![random(ty, rng); team.lanes().count()];
        match rng.u8(..6) {
            0 | 1 => {
                let bit = rng.usize(..ty.bits() as usize);
                let dissenter = rng.usize(..values.len());
                values[dissenter][bit / 8] ^= 1 << (bit % 8);
            }
            2 if ty.is_float() => values.fill_with(|| float(ty, rng.choice([0.0, -0.0]).unwrap())),
            3 if ty.is_float() => values.fill(float(ty, f64::NAN)),
            _ => {}
        }
        let are_equal = values.iter().all(|x| {
            if ty.is_float() {
                to_float(ty, x) == to_float(ty, &values[0])
            } else {
                *x == values[0]
            }
        });
        let case = |x| Case {
            args: vec![x],
            expected: Some(integer(self.symbol.result(), are_equal.into())),
        };
        values.into_iter().map(case).collect()
    }

    /// Random bits, also beyond the sub-group, where they must not count.
    fn of_ballot(&self, team: &Team, me: usize, rng: &mut Rng) -> Case {
        let index = rng.usize(..team.largest_wave());
        let bits = rng.i128(..) & rng.i128(..) & rng.i128(..);
        let ballot = if self.name.contains("find") {
            bits | 1 << index
        } else {
            bits
        };
        let ones_below = |end: usize| (ballot & ((1 << end) - 1)).count_ones().into();
        let expected = match self.name {
            "inverse_ballot" => ballot >> me & 1,
            "ballot_bit_extract" => ballot >> index & 1,
            "ballot_bit_count" => ones_below(team.largest_wave()),
            "ballot_inclusive_scan" => ones_below(me + 1),
            "ballot_exclusive_scan" => ones_below(me),
            "ballot_find_lsb" => ballot.trailing_zeros().into(),
            "ballot_find_msb" => (0..team.largest_wave() as i128)
                .rfind(|lane| ballot >> lane & 1 == 1)
                .unwrap(),
            name => panic!("{name} has no specification"),
        };
        self.case([ballot, index as i128], expected)
    }

    /// Each lane passes a random value and the integers that `pick` gives, and gets the value of
    /// the lane that it gives.
    fn moves(
        &self,
        team: &Team,
        rng: &mut Rng,
        pick: impl Fn(usize, &mut Rng) -> (Vec<i128>, usize),
    ) -> Vec<Case> {
        let values: Vec<_> = team
            .active
            .iter()
            .map(|on| on.then(|| random(self.symbol.result(), rng)))
            .collect();
        let case = |me: usize| {
            let (rest, source) = pick(me, rng);
            let args = values[me]
                .iter()
                .cloned()
                .chain(self.integers(1, rest))
                .collect();
            Case {
                args,
                expected: values.get(source).cloned().flatten(),
            }
        };
        team.lanes().map(case).collect()
    }

    fn broadcast(&self, team: &Team, rng: &mut Rng) -> Vec<Case> {
        let lanes = team.lanes().collect::<Vec<_>>();
        let ids = self.symbol.params().len() - 1;
        let source = if ids == 0 {
            lanes[0]
        } else {
            *rng.choice(&lanes).unwrap()
        };
        let [width, height, _] = team.sides.map(i128::from);
        let at = source as i128;
        let id = if ids > 1 {
            vec![at % width, at / width % height, at / width / height]
        } else {
            vec![at]
        };
        self.moves(team, rng, |_, _| (id.clone(), source))
    }

    fn shuffle(&self, team: &Team, rng: &mut Rng) -> Vec<Case> {
        let lanes = team.lanes().collect::<Vec<_>>();
        let distance = rng.usize(..team.wave);
        self.moves(team, rng, |me, rng| {
            let source = *rng.choice(&lanes).unwrap();
            match self.name {
                "shuffle" => (vec![source as i128], source),
                "shuffle_xor" => (vec![(source ^ me) as i128], source),
                "shuffle_up" => (
                    vec![me.abs_diff(source) as i128],
                    me.wrapping_sub(me.abs_diff(source)),
                ),
                "shuffle_down" => (vec![me.abs_diff(source) as i128], me + me.abs_diff(source)),
                _ => (
                    vec![distance as i128],
                    if me + distance < team.wave {
                        me + distance
                    } else {
                        me
                    },
                ),
            }
        })
    }

    /// A rotation within each `size` lanes, by a distance of either sign and any size.
    fn rotate(&self, team: &Team, size: usize, rng: &mut Rng) -> Vec<Case> {
        let deltas = [
            rng.i32(0..64),
            rng.i32(-64..0),
            rng.i32(..),
            i32::MIN,
            i32::MAX,
        ];
        let delta = i128::from(rng.choice(deltas).unwrap());
        self.moves(team, rng, |me, _| {
            let place = ((me % size) as i128 + delta).rem_euclid(size as i128);
            (vec![delta, size as i128], me / size * size + place as usize)
        })
    }

    fn sums_from_the_top(&self, team: &Team, rng: &mut Rng) -> Vec<Case> {
        let terms: Vec<i128> = team.lanes().map(|_| rng.u32(..).into()).collect();
        (0..terms.len())
            .map(|me| self.case([terms[me]], terms[me..].iter().sum()))
            .collect()
    }

    /// A reduction or a scan over the active ones in each `size` lanes.
    fn fold(&self, team: &Team, size: usize, rng: &mut Rng) -> Vec<Case> {
        let name = self.name.trim_start_matches("non_uniform_");
        let split = name.find("_logical").or(name.rfind('_')).unwrap_or(0);
        let (kind, operation) = (&name[..split], &name[split + 1..]);
        let ty = self.symbol.result();
        let flag = rng.bool();
        let second = if kind == "wfscan" {
            flag.into()
        } else {
            size as i128
        };
        let mut cases = Vec::new();
        for cluster in team.active.chunks(size) {
            let count = cluster.iter().filter(|&&is_active| is_active).count();
            let mut values = folds::operands(operation, ty, count, rng);
            if team.finite_only && ty.is_float() {
                for x in values.iter_mut().filter(|x| !to_float(ty, x).is_finite()) {
                    *x = float(ty, 1.0);
                }
            }
            let prefixes = folds::prefixes(operation, ty, &values);
            for (before, x) in values.into_iter().enumerate() {
                let covered = match kind {
                    "reduce" | "clustered_reduce" | "wfred" | "wgred" => count,
                    "scan_inclusive" => before + 1,
                    "scan_exclusive" => before,
                    "wfscan" => before + usize::from(flag),
                    _ => panic!("{} has no specification", self.name),
                };
                cases.push(Case {
                    args: [x].into_iter().chain(self.integers(1, [second])).collect(),
                    expected: Some(prefixes[covered].clone()),
                });
            }
        }
        cases
    }
}
