//! Converts between a file's side numbers, which count from 1, and the engine's sides, which count from 0.

use super::types::SideNumber;
use crate::refusal::Result;
use crate::rules::fighter::Side;

pub fn side(number: SideNumber) -> Result<Side> {
    let index = number.checked_sub(1).ok_or_else(|| refusal!("sides are numbered from 1"))?;
    index.try_into().map(Side).map_err(|_| refusal!("there is no side {number}"))
}

pub fn number(side: Side) -> SideNumber {
    SideNumber::from(side.0) + 1
}
