//! People beside bots, and bots that are fitted to them.

use formats::{DifficultyTarget, Encounter, EnemyKind};
use serde_json::Value;
use sim::bots::Reflexes;

use crate::Folder;
use crate::play_test::{NAVE, chapel, recorded};

const SLOW: Reflexes = Reflexes { reaction: 26, aim_error_degrees: 20 };

/// With the chapel as `a.ron`, and `a.dfrec`. Also gives the health bars that the mean run cost.
fn play_tested(reflexes: Reflexes, runs: u32) -> (Folder, f64) {
    let (folder, (bytes, tally)) = (Folder::new(), recorded(&chapel(), reflexes, runs));
    std::fs::write(folder.save("a.ron", &chapel()).path("a.dfrec"), bytes).unwrap();
    (folder, tally.per_run(tally.stats.damage()) / 100.0)
}

fn simulated(folder: &Folder, options: &str) -> Value {
    folder.editor(&format!("simulate a.ron {options} --format json")).exits(0).json()["files"][0].take()
}

#[test]
fn a_room_has_its_human_figure_and_visits_and_says_when_they_are_of_an_earlier_version() {
    let (folder, cost) = play_tested(SLOW, 5);
    let people = simulated(&folder, "--runs 1 --with-recording a.dfrec")["people"].take();
    assert_eq!(
        (&people[0]["visits"], &people[0]["outdated"], &people[1]),
        (&5.into(), &false.into(), &Value::Null)
    );
    assert!(cost > 0.0 && (people[0]["difficulty"].as_f64().unwrap() - cost).abs() < 0.001);
    let shown = "simulate a.ron --runs 1 --report a.html --with-recording a.dfrec";
    folder.editor(shown).says("people      visits").says("not calibrated against people");
    assert!(String::from_utf8(folder.read("a.html")).unwrap().contains("People beside bots"));

    let mut map = chapel();
    map.details_mut().rooms.get_mut(&NAVE).unwrap().encounter =
        Some(Encounter::default().with(EnemyKind::Slime, 1));
    folder.save("a.ron", &map).editor(shown).says("before it was edited");
}

#[test]
fn a_fit_recovers_a_known_bots_reaction_and_aim_from_its_recordings() {
    // Quick and wild, and slow and true, so that neither can be told from the other.
    for (reaction, aim_error_degrees) in [(10, 24), (24, 6)] {
        let (folder, _) = play_tested(Reflexes { reaction, aim_error_degrees }, 64);
        let found = simulated(&folder, "--runs 1 --fit-to a.dfrec");
        let [seconds, degrees] =
            ["reaction", "aim_error"].map(|name| found["reflexes"][name].as_f64().unwrap());
        assert!(
            (seconds * 60.0 / f64::from(reaction) - 1.0).abs() <= 0.25,
            "{seconds} s for {reaction} ticks"
        );
        assert!((degrees - f64::from(aim_error_degrees)).abs() <= 3.0, "{degrees}° for {aim_error_degrees}°");
        assert_eq!((&found["fit"]["fights"], &found["fit"]["close"]), (&64.into(), &true.into()));
        let again = simulated(&folder, &format!("--runs 1 --reaction {seconds:.2} --aim-error {degrees}"));
        assert_eq!((&again["reflexes"], &again["ticks"]), (&found["reflexes"], &found["ticks"]));
    }
}

#[test]
fn balancing_for_slow_testers_takes_fewer_enemies() {
    let (folder, _) = play_tested(SLOW, 16);
    let mut map = chapel();
    map.details_mut().rooms.get_mut(&NAVE).unwrap().target = Some(DifficultyTarget::rounded(0.5));
    let enemies = |options: &str| {
        folder.save("b.ron", &map).editor(&format!("balance b.ron {options}")).says("wrote");
        folder.load("b.ron").details().rooms[&NAVE].encounter.unwrap().total()
    };
    assert!(enemies("--fit-to a.dfrec") < enemies("--seed 1"));
}

#[test]
fn a_fit_that_cannot_be_made_says_why() {
    let (folder, _) = play_tested(SLOW, 2);
    folder
        .editor("simulate a.ron --fit-to a.dfrec")
        .exits(2)
        .says("hold 2 fights that people won, and a fit needs 3");
    folder.editor("simulate a.ron --persona all --fit-to a.dfrec").exits(2).says("one persona");
    folder.editor("simulate a.ron --fit-to a.ron").exits(2).says("not a Doppelforge recording");
    folder.editor("simulate a.ron --reaction nan --aim-error 5").exits(2).says("from 0.05 to 1 seconds");

    let mut harmless = chapel();
    harmless.details_mut().rules.set("enemy.shot_damage", 0.0);
    std::fs::write(folder.path("b.dfrec"), recorded(&harmless, SLOW, 4).0).unwrap();
    folder.editor("simulate a.ron --fit-to b.dfrec").exits(2).says("say nothing of reactions");
}
