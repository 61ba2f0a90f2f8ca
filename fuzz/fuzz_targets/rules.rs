//! A rules file.
#![no_main]

use formats::RuleOverrides;
use level::Rules;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(overrides) = RuleOverrides::from_ron(text) else { return };
    let (mut rules, mut rebuilt) = (Rules::default(), Rules::default());
    rules.apply(&overrides);
    assert_eq!(rebuilt.apply(&rules.overrides()), []);
    assert_eq!(rebuilt, rules);
});
