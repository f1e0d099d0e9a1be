//! Each rule of each system, played at a table. Rounds and groups are tested with the encounter.

mod boons;
mod chain;
mod coins;
mod combat;
mod fudge;
mod options;
mod pools;
mod ride;
mod scored;
mod wagered;
