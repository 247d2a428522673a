//! The argument for a sampler.

use gcnlib::sim::{AddressMode, Filter, Sampler};

pub const WORDS: &str = "a sampler has a filter (nearest, linear), an address mode (clamp-to-edge, \
                         clamp, repeat, mirrored-repeat), and normalized or unnormalized coordinates";

/// The words of `linear,clamp`, or of `CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP`.
pub fn split(text: &str) -> Vec<String> {
    let words = text.split([',', '|', ':']).map(str::trim);
    let plain = |word: &str| word.to_lowercase().replace('_', "-");
    words.filter(|word| !word.is_empty()).map(plain).collect()
}

/// What is left out is nearest, clamp-to-edge and unnormalized.
pub fn parse(words: &[String]) -> Result<Sampler, String> {
    let mut filter = None;
    let mut mode = None;
    let mut normalized = None;
    for word in words {
        let leads = ["clk-filter-", "clk-address-", "clk-", ""];
        let is_repeated = match leads.iter().find_map(|lead| word.strip_prefix(lead)) {
            Some("nearest") => filter.replace(Filter::Nearest).is_some(),
            Some("linear") => filter.replace(Filter::Linear).is_some(),
            Some("clamp-to-edge" | "none") => mode.replace(AddressMode::ClampToEdge).is_some(),
            Some("clamp") => mode.replace(AddressMode::Clamp).is_some(),
            Some("repeat") => mode.replace(AddressMode::Repeat).is_some(),
            Some("mirrored-repeat") => mode.replace(AddressMode::MirroredRepeat).is_some(),
            Some("normalized" | "normalized-coords-true") => normalized.replace(true).is_some(),
            Some("unnormalized" | "normalized-coords-false") => normalized.replace(false).is_some(),
            _ => return Err(format!("'{word}' is not known: {WORDS}")),
        };
        if is_repeated {
            return Err(format!("'{word}' is the second of its kind: {WORDS}"));
        }
    }
    let mode = mode.unwrap_or(AddressMode::ClampToEdge);
    let mut sampler = Sampler::new(mode, filter.unwrap_or(Filter::Nearest));
    sampler.normalized = normalized.unwrap_or(false);
    if matches!(mode, AddressMode::Repeat | AddressMode::MirroredRepeat) && !sampler.normalized {
        return Err("only normalized coordinates can repeat; add the word normalized".into());
    }
    Ok(sampler)
}
