//! Why a launch stopped, and where.

use std::fmt::{self, Display};

use crate::error::Error;

/// Who has to mend a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Culprit {
    /// The kernel is wrong, at least for these arguments.
    Kernel,
    /// The kernel was launched wrongly.
    Caller,
    /// The kernel may well be right, but the model cannot run it.
    Model,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// An access lies in no buffer, or only partly in one.
    OutOfBounds,
    /// Memory was used or freed after it had been freed.
    UseAfterFree,
    /// An address is less aligned than its access claims.
    Misaligned,
    /// A pointer of one address space points into another.
    WrongAddressSpace,
    /// A constant buffer or variable was written.
    WriteToConstant,
    /// [`Check::Races`](super::Check::Races) found one.
    DataRace,
    /// [`Check::UnwrittenLocalMemory`](super::Check::UnwrittenLocalMemory) found a use of it.
    UnwrittenLocalMemory,
    /// A group needs more local memory than the GPU has.
    TooMuchLocalMemory,
    /// Some of a group's work-items wait at a barrier that others never reach.
    MissedBarrier,
    /// All waves wait for something that cannot happen.
    Hang,
    /// The kernel trapped, as a failed `assert` does.
    Trap,
    /// A recursion is too deep.
    StackOverflow,
    /// Anything else that no GPU would run, such as an instruction that this one lacks, or a call
    /// of an undefined function.
    Illegal,
    /// The name, the arguments or the grid do not suit the function or the GPU.
    BadLaunch,
    /// The kernel needs a [`Service`](super::Service) that it was not given.
    MissingService,
    /// The launch's [host](super::Call::host) gave an error, as it does when a kernel breaks its
    /// protocol.
    Host,
    /// An operation has no model, or one of the model's limits was reached.
    NoModel,
}

impl FaultKind {
    /// Who has to mend it.
    pub fn culprit(self) -> Culprit {
        match self {
            Self::NoModel => Culprit::Model,
            Self::BadLaunch | Self::MissingService => Culprit::Caller,
            _ => Culprit::Kernel,
        }
    }

    pub(super) fn because(self, cause: impl Display) -> Fault {
        Fault(Box::new(Report {
            kind: self,
            cause: cause.to_string(),
            function: None,
            act: Act::default(),
            related: None,
            buffer: None,
            is_near_null: false,
            owner: None,
        }))
    }
}

/// What an instruction does with memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Access {
    /// It reads.
    Read,
    /// It writes.
    Write,
    /// It reads and writes in one atomic step.
    Update,
}

/// A place in a kernel's source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// Its path, from the current folder if it lies under that.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, or 0 if it is not known.
    pub column: u32,
}

/// One work-item of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WorkItem {
    /// With the grid's offset.
    pub global_id: [u64; 3],
    /// Its place in its group.
    pub local_id: [u32; 3],
    /// Its group's place in the grid.
    pub group_id: [u32; 3],
}

/// What is known of one step of one work-item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Act {
    pub location: Option<Location>,
    pub work_item: Option<WorkItem>,
    pub access: Option<Access>,
}

/// How the kernel knows a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Argument { index: usize, name: Option<String> },
    Variable(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    kind: FaultKind,
    cause: String,
    /// The function that was launched.
    function: Option<String>,
    act: Act,
    /// Another step that has a part in it, after the words that say which.
    related: Option<(&'static str, Act)>,
    /// An address in the buffer that was accessed.
    buffer: Option<u64>,
    owner: Option<Owner>,
    /// Whether the access was through a null pointer.
    is_near_null: bool,
}

/// Why a launch stopped. It displays as a report for the kernel's author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Report>);

impl Fault {
    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    /// The line that was running, if the kernel has line tables. For a fault within a builtin, it
    /// is the line that called that.
    pub fn location(&self) -> Option<&Location> {
        self.0.act.location.as_ref()
    }

    /// The work-item that went wrong, if the call has a grid and the fault is of one work-item.
    pub fn work_item(&self) -> Option<WorkItem> {
        self.0.act.work_item
    }

    /// What it did with memory, if that went wrong.
    pub fn access(&self) -> Option<Access> {
        self.0.act.access
    }

    /// The argument that points into the buffer that it accessed, counted from 0.
    pub fn argument(&self) -> Option<usize> {
        match self.0.owner {
            Some(Owner::Argument { index, .. }) => Some(index),
            _ => None,
        }
    }
}

/// Each layer that a fault passes adds what it knows.
impl Fault {
    pub(super) fn no_model(cause: impl Display) -> Fault {
        FaultKind::NoModel.because(cause)
    }

    pub(super) fn illegal(cause: impl Display) -> Fault {
        FaultKind::Illegal.because(cause)
    }

    pub(super) fn bad_launch(cause: impl Display) -> Fault {
        FaultKind::BadLaunch.because(cause)
    }

    pub(super) fn in_buffer(mut self, address: u64) -> Fault {
        self.0.buffer = Some(address);
        self
    }

    pub(super) fn through_null(mut self) -> Fault {
        self.0.is_near_null = true;
        self
    }

    pub(super) fn is_near_null(&self) -> bool {
        self.0.is_near_null
    }

    pub(super) fn in_operation(mut self, name: &str) -> Fault {
        self.0.cause = format!("{name}: {}", self.0.cause);
        self
    }

    pub(super) fn during(mut self, access: Access) -> Fault {
        self.0.act.access = Some(access);
        self
    }

    /// Says whose step it was, unless the fault already does.
    pub(super) fn by(mut self, act: Act) -> Fault {
        let own = &mut self.0.act;
        if own.location.is_none() && own.work_item.is_none() {
            *own = Act {
                access: own.access.or(act.access),
                ..act
            };
        }
        self
    }

    pub(super) fn along_with(mut self, relation: &'static str, act: Act) -> Fault {
        self.0.related = Some((relation, act));
        self
    }

    /// This is no `From`, with which a caller's `?` could no longer infer its error's type.
    pub(super) fn into_error(self) -> Error {
        Error::Model(self.to_string())
    }

    /// `owner_of` knows the buffer in which an address lies.
    pub(super) fn in_launch(
        mut self,
        function: &str,
        owner_of: impl FnOnce(u64) -> Option<Owner>,
    ) -> Fault {
        self.0.function = Some(function.into());
        self.0.owner = self.0.buffer.and_then(owner_of);
        self
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let report = &self.0;
        if let Some(location) = &report.act.location {
            write!(f, "{location}: ")?;
        }
        if let Some(function) = &report.function {
            write!(f, "{function}: ")?;
        }
        write!(f, "{}", report.cause)?;
        // The cause of a missed barrier names its work-item.
        if let Some(work_item) = report.act.work_item
            && report.kind != FaultKind::MissedBarrier
        {
            write!(f, ", in {work_item}")?;
        }
        if let Some(access) = report.act.access {
            write!(f, "\n  the access is {access}")?;
            if let Some(owner) = &report.owner {
                write!(f, " of {owner}")?;
            }
        }
        if let Some((relation, act)) = &report.related {
            write!(f, "\n  {relation} {act}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}

impl Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Access::Read => "a read",
            Access::Write => "a write",
            Access::Update => "an atomic update",
        })
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        match self.column {
            0 => Ok(()),
            column => write!(f, ":{column}"),
        }
    }
}

impl Display for WorkItem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "work-item {:?} of group {:?} (global id {:?})",
            self.local_id, self.group_id, self.global_id
        )
    }
}

impl Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let access = self.access.map(|access| access.to_string());
        let location = self.location.as_ref().map(|it| format!("at {it}"));
        let work_item = self.work_item.map(|it| format!("by {it}"));
        let parts = Vec::from_iter([access, location, work_item].into_iter().flatten());
        f.write_str(&parts.join(" "))
    }
}

impl Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Owner::Argument { index, name: None } => write!(f, "argument {}", index + 1),
            Owner::Argument {
                index,
                name: Some(name),
            } => write!(f, "argument {} ({name})", index + 1),
            Owner::Variable(name) => write!(f, "the variable {name}"),
        }
    }
}
