//! What debug information says of parameters.
//!
//! It is read from the module's text, since LLVM's C API hides most fields, such as which
//! parameter a variable is.

use std::collections::HashMap;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::number::{Number, Scalar};
use super::param::{Kind, Member, Param, Qualifier};
use crate::llvm::metadata::Metadata;

/// No chain of types is longer, unless it is a loop.
const LONGEST_CHAIN: usize = 64;

/// A structure may hold an array of millions of others.
const MOST_MEMBERS: usize = 4096;

/// Whether `function` has the types of its parameters, and not only line tables.
pub(super) fn is_present(module: &Module, function: FunctionValue) -> bool {
    // The operands of a subprogram that is its type, and of that type that lists the parameters.
    const TYPE: usize = 4;
    let lists_types = |ty: Metadata| Some(ty.operands().last()?.operands().len() > 1);
    Metadata::attached(module, function, "dbg")
        .and_then(|subprogram| lists_types(*subprogram.operands().get(TYPE)?))
        .unwrap_or(false)
}

pub(super) struct DebugInfo<'t> {
    /// The text of each node, by its name: `!7`.
    nodes: HashMap<&'t str, &'t str>,
    /// The subprogram of each symbol.
    subprograms: HashMap<&'t str, &'t str>,
    /// The names of parameters, by their subprogram and their position from 1.
    names: HashMap<(&'t str, usize), &'t str>,
}

#[derive(Clone, Copy)]
struct Node<'d>(&'d str, &'d DebugInfo<'d>);

impl<'t> DebugInfo<'t> {
    pub fn new(text: &'t str) -> Self {
        let definition = |line: &'t str| {
            let (_, rest) = line.strip_prefix("define ")?.split_once('@')?;
            let subprogram = rest.split_once(" !dbg ")?.1.split(' ').next()?;
            Some((rest.split_once('(')?.0.trim_matches('"'), subprogram))
        };
        let parameter = |node: &'t str| {
            let position = field(node, "arg")?.parse().ok()?;
            Some(((field(node, "scope")?, position), field(node, "name")?))
        };
        let nodes = text.lines().filter(|line| line.starts_with('!'));
        let nodes: HashMap<_, _> = nodes.filter_map(|line| line.split_once(" = ")).collect();
        DebugInfo {
            subprograms: text.lines().filter_map(definition).collect(),
            names: nodes.values().copied().filter_map(parameter).collect(),
            nodes,
        }
    }

    /// Adds it to the `params` of the kernel `symbol`.
    pub fn describe(&self, symbol: &str, params: &mut [Param]) -> Option<()> {
        let subprogram = *self.subprograms.get(symbol)?;
        let types = self.node(subprogram)?.child("type")?.list("types")?;
        // The first is the result.
        let types = types.get(1..).filter(|types| types.len() == params.len())?;
        for (index, (param, ty)) in params.iter_mut().zip(types).enumerate() {
            if let Some(name) = self.names.get(&(subprogram, index + 1)) {
                param.name = Some(name.to_string());
            }
            if let Some(ty) = ty {
                ty.describe(param);
            }
        }
        Some(())
    }

    fn node(&self, name: &str) -> Option<Node<'_>> {
        Some(Node(self.nodes.get(name)?, self))
    }
}

/// The value of `key` in the text of a node, less its quotes.
fn field<'t>(node: &'t str, key: &str) -> Option<&'t str> {
    let after = |lead: &str| Some(node.split_once(&format!("{lead}{key}: "))?.1);
    let value = after("(").or_else(|| after(", "))?;
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => value.split([',', ')']).next(),
    }
}

impl<'d> Node<'d> {
    fn child(self, key: &str) -> Option<Node<'d>> {
        self.1.node(field(self.0, key)?)
    }

    /// The members of the list `key`, some of which may be null.
    fn list(self, key: &str) -> Option<Vec<Option<Node<'d>>>> {
        let members = self.child(key)?.0.strip_prefix("!{")?.strip_suffix('}')?;
        Some(members.split(", ").map(|name| self.1.node(name)).collect())
    }

    fn name(self) -> Option<&'d str> {
        field(self.0, "name")
    }

    fn tag(self) -> &'d str {
        field(self.0, "tag").map_or("", |tag| tag.trim_start_matches("DW_TAG_"))
    }

    fn size(self) -> Option<usize> {
        Some(field(self.0, "size")?.parse::<usize>().ok()? / 8)
    }

    fn qualifier(self) -> Option<Qualifier> {
        match self.tag() {
            "const_type" => Some(Qualifier::Const),
            "restrict_type" => Some(Qualifier::Restrict),
            "volatile_type" => Some(Qualifier::Volatile),
            _ => None,
        }
    }

    /// This type, and those that it is made from.
    fn chain(self) -> impl Iterator<Item = Node<'d>> {
        std::iter::successors(Some(self), |ty| ty.child("baseType")).take(LONGEST_CHAIN)
    }

    fn is_alias(&self) -> bool {
        self.qualifier().is_some() || matches!(self.tag(), "typedef" | "atomic_type")
    }

    /// The type without its typedefs and qualifiers. `None` is `void`.
    fn plain(self) -> Option<Node<'d>> {
        self.chain().find(|ty| !ty.is_alias())
    }

    fn qualifiers(self) -> impl Iterator<Item = Qualifier> {
        let aliases = self.chain().take_while(Node::is_alias);
        aliases.filter_map(Node::qualifier)
    }

    fn spell(self) -> String {
        let mut marks = String::new();
        for ty in self.chain() {
            match (ty.name(), ty.tag()) {
                (Some(name), _) => return format!("{name}{marks}"),
                (_, "pointer_type") => marks.insert(0, '*'),
                (_, "reference_type") => marks.insert(0, '&'),
                _ if ty.is_alias() => {}
                _ => {
                    let number = ty.number().map(|number| number.to_string());
                    return number.unwrap_or("(unnamed)".into()) + &marks;
                }
            }
        }
        format!("void{marks}")
    }

    fn scalar(self) -> Option<Scalar> {
        let is_transparent = |ty: &Node| ty.is_alias() || ty.tag() == "enumeration_type";
        match self.chain().find(|ty| !is_transparent(ty))?.name()? {
            // HIP's headers wrap these in structures.
            "__half" => Some(Scalar::F16),
            "__hip_bfloat16" | "hip_bfloat16" => Some(Scalar::BF16),
            name => Scalar::named(name),
        }
    }

    fn number(self) -> Option<Number> {
        if let Some(scalar) = self.scalar() {
            return Some(Number::new(scalar, 1));
        }
        let ty = self.plain()?;
        let (scalar, lanes) = match ty.name() {
            Some("__half2") => (Scalar::F16, "2"),
            Some(name) if name.starts_with("HIP_vector_type<") => {
                let [Some(lane), Some(lanes)] = ty.list("templateParams")?[..] else {
                    return None;
                };
                let lanes = field(lanes.0, "value")?.rsplit(' ').next()?;
                (lane.child("type")?.scalar()?, lanes)
            }
            _ if field(ty.0, "flags")?.contains("DIFlagVector") => {
                let range = (*ty.list("elements")?.first()?)?;
                (ty.child("baseType")?.scalar()?, field(range.0, "count")?)
            }
            _ => return None,
        };
        Some(Number {
            size: ty.size()?,
            ..Number::new(scalar, lanes.parse().ok()?)
        })
    }

    /// A number has none.
    fn members(self) -> Vec<Member> {
        let mut members = Vec::new();
        if self.number().is_none() {
            self.add_members("", 0, LONGEST_CHAIN, &mut members);
        }
        members
    }

    /// Adds those of a value of this type that is called `name` and lies at `offset`.
    fn add_members(
        self,
        name: &str,
        offset: usize,
        depth: usize,
        all: &mut Vec<Member>,
    ) -> Option<()> {
        let depth = depth.checked_sub(1).filter(|_| all.len() < MOST_MEMBERS)?;
        let member = |scalar, count| Member {
            name: name.trim_start_matches('.').into(),
            offset,
            scalar,
            count,
        };
        if let Some(number) = self.number() {
            all.push(member(number.scalar, number.lanes));
            return Some(());
        }
        let ty = self.plain()?;
        match ty.tag() {
            "array_type" => {
                let element = ty.child("baseType")?;
                let stride = element.chain().find_map(Node::size)?;
                let count = ty.size()?.checked_div(stride)?;
                if let Some(scalar) = element.scalar() {
                    all.push(member(scalar, count));
                    return Some(());
                }
                for index in 0..count {
                    let before = all.len();
                    element.add_members(
                        &format!("{name}[{index}]"),
                        offset + index * stride,
                        depth,
                        all,
                    );
                    if all.len() == before {
                        break;
                    }
                }
            }
            "structure_type" | "class_type" => {
                for part in ty
                    .list("elements")?
                    .into_iter()
                    .flatten()
                    .filter(Node::is_stored)
                {
                    // A base class and an anonymous structure have no name.
                    let name = part.name().map_or(name.into(), |it| format!("{name}.{it}"));
                    let bits = field(part.0, "offset").map_or(Ok(0), str::parse::<usize>);
                    part.child("baseType")?
                        .add_members(&name, offset + bits.ok()? / 8, depth, all);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Whether this element of a structure has whole bytes at a fixed place in it.
    fn is_stored(&self) -> bool {
        let flags = field(self.0, "flags").unwrap_or_default();
        let others = ["DIFlagStaticMember", "DIFlagBitField", "DIFlagVirtual"];
        matches!(self.tag(), "member" | "inheritance")
            && !others.iter().any(|it| flags.contains(it))
    }

    fn describe(self, param: &mut Param) -> Option<()> {
        param.type_name = self.spell();
        let ty = self.plain()?;
        match (self.number(), ty.tag()) {
            (Some(number), _) => param.kind = Kind::Number(number),
            (_, "structure_type" | "class_type" | "union_type") => {
                param.kind = Kind::Structure;
                param.members = ty.members();
            }
            (_, "pointer_type" | "reference_type") => {
                let restrict = self.qualifiers().find(|&it| it == Qualifier::Restrict);
                param.qualifiers.extend(restrict);
                let element = ty.child("baseType")?;
                param.qualifiers.extend(element.qualifiers());
                match element.plain()?.name() {
                    Some("__hip_texture") => param.kind = Kind::Texture,
                    Some("__hip_surface") => param.kind = Kind::Surface,
                    _ => {
                        param.point_to(element.number(), element.plain()?.size());
                        param.members = element.members();
                    }
                }
            }
            _ => {}
        }
        Some(())
    }
}
