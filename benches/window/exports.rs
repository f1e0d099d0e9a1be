//! How the cost of an export grows with the fight.

use cpu_time::ProcessTime;
use riposte::unstable::odds::Monitor;
use riposte::unstable::report::export::{self, Format, Style};

use crate::common::{Outcome, show_ratio, show_time};

pub fn with_odds() -> Outcome {
    let style = Style::default();
    for rows in [1, 5] {
        println!("The processor time of an HTML export with odds, for {} fighters", 2 * rows);
        let mut times = Vec::new();
        for steps in [250, 1_000] {
            let fight = crate::fight(rows, steps)?;
            let began = ProcessTime::now();
            let analysis = export::analysis(&fight, style.audience, &Monitor::default()).ok_or("there are no odds")?;
            export::render(Format::Html, &fight, Some(&analysis), &style)?;
            let seconds = began.elapsed().as_secs_f64();
            times.push(seconds);
            show_time(&format!("{steps} steps"), seconds);
        }
        show_ratio("four times the steps", times[1] / times[0], ..=4.0);
    }
    Ok(())
}
