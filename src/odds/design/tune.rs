//! Tune: the smallest adjustments that bring an encounter nearest to a wanted chance and length.

use super::dials::{Locks, dials};
use super::search::{Draft, Offer, Search, Target};
use crate::encounter::Setup;
use crate::odds::adjustment::Adjustment;
use crate::odds::{Cancelled, Effort, Monitor};

/// How many offers Tune makes.
const OFFERS: usize = 4;
/// The most adjustments in one offer.
const MOST_ADJUSTMENTS: usize = 3;
/// The most combinations of adjustments that are screened. The smallest changes come first.
const MOST_SETTINGS: usize = 700;
/// How many batches of candidates are given a quick forecast, and how many are in a batch. Both numbers are fixed, so
/// that the offers do not depend on the number of cores.
const MOST_BATCHES: usize = 8;
const BATCH: usize = 2;
/// The most forecasts that are worked out with full effort.
const MOST_IN_FULL: usize = 6;
/// The penalty for each adjustment and each step of one.
const COST_OF_CHANGE: f64 = 0.12;

/// Finds the few set-ups nearest to `target`, the nearest first. `report` is called with the best so far. With a quick
/// effort, their forecasts are left rough.
pub fn tune(
    setup: &Setup,
    (target, locks): (Target, Locks),
    effort: Effort,
    monitor: &Monitor,
    mut report: impl FnMut(&[Offer]),
) -> Result<Vec<Offer>, Cancelled> {
    let mut show = |search: &Search| {
        let offers: Vec<Offer> = search.offers(OFFERS).into_iter().map(|(_, offer)| offer).collect();
        report(&offers);
        offers
    };
    let drafts = settings(setup, locks).into_iter().filter_map(|setting| draft(setup, &setting)).collect();
    let mut search = Search::new(drafts, target, 0, monitor)?;
    // The unchanged set-up shows how much good play adds.
    search.try_first(monitor)?;
    for batch in 0..MOST_BATCHES {
        if !search.try_more(BATCH, OFFERS, monitor)? {
            break;
        }
        show(&search);
        monitor.report(batch, 2 * MOST_BATCHES);
    }
    for done in 0..MOST_IN_FULL {
        if effort == Effort::Quick || !search.settle_one(OFFERS, monitor)? {
            break;
        }
        show(&search);
        monitor.report(MOST_IN_FULL + done + 1, 2 * MOST_IN_FULL);
    }
    monitor.check()?;
    monitor.report(1, 1);
    Ok(show(&search))
}

/// The set-up with these adjustments, unless that cannot be played.
fn draft(original: &Setup, adjustments: &[Adjustment]) -> Option<Draft> {
    let marks: Vec<String> = adjustments.iter().filter_map(|adjustment| adjustment.label(original)).collect();
    Some(Draft {
        setup: Adjustment::apply(original, adjustments)?,
        label: if marks.is_empty() { "As it is".into() } else { marks.join(" · ") },
        penalty: COST_OF_CHANGE * adjustments.iter().map(|adjustment| 1.0 + adjustment.size(original)).sum::<f64>(),
        marks,
    })
}

/// The combinations of adjustments to screen, starting with none at all.
fn settings(setup: &Setup, locks: Locks) -> Vec<Vec<Adjustment>> {
    // Each combination is kept with its total size, in which every adjustment counts 1 more than its own size.
    let mut settings: Vec<(f64, Vec<Adjustment>)> = vec![(0.0, Vec::new())];
    for dial in dials(setup, locks) {
        for (size, adjustments) in settings.clone() {
            if adjustments.len() >= MOST_ADJUSTMENTS {
                continue;
            }
            for adjustment in &dial {
                let extended = [&adjustments[..], std::slice::from_ref(adjustment)].concat();
                settings.push((size + 1.0 + adjustment.size(setup), extended));
            }
        }
    }
    // Single adjustments sort before combinations, so that each is tried by itself, however large it is.
    settings.sort_by(|(size, adjustments), (other_size, others)| {
        (adjustments.len() > 1).cmp(&(others.len() > 1)).then(size.total_cmp(other_size))
    });
    settings.into_iter().take(MOST_SETTINGS).map(|(_, adjustments)| adjustments).collect()
}
