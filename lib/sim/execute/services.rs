//! The services that a launch lacks. A work-item that reads the null for one, and then goes through
//! a null pointer, has not gone wrong by itself.

use crate::sim::Service;
use crate::target::CodeObject;

pub(in crate::sim) struct MissingServices {
    /// Each with the address of its null.
    places: Vec<(u64, Service)>,
    pub(super) span: Span,
}

/// From the first of those addresses to the last.
#[derive(Clone, Copy)]
pub(super) struct Span {
    first: u64,
    length: u64,
}

impl Span {
    #[inline(always)]
    pub fn spans(self, address: u64) -> bool {
        address.wrapping_sub(self.first) <= self.length
    }
}

impl MissingServices {
    pub fn new(version: CodeObject, given: &[(Service, u64)], implicit_arguments: u64) -> Self {
        let address = |service: Service| Some(implicit_arguments + service.offset(version)? as u64);
        let mut places = Vec::new();
        for service in Service::ALL {
            // Before version 5, two services share a place.
            if !given.iter().any(|&(it, _)| address(it) == address(service)) {
                places.extend(address(service).map(|address| (address, service)));
            }
        }
        let addresses = places.iter().map(|&(address, _)| address);
        let first = addresses.clone().min().unwrap_or(0);
        let length = addresses.max().unwrap_or(0) - first;
        MissingServices {
            places,
            span: Span { first, length },
        }
    }

    #[inline]
    pub(super) fn at(&self, address: u64) -> Option<Service> {
        let mut places = self.span.spans(address).then(|| self.places.iter())?;
        places.find(|it| it.0 == address).map(|it| it.1)
    }
}
