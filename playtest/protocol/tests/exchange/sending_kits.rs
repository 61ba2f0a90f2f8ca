//! A kit on its way to players: once, by its hashes, and never taken on trust.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use formats::Pos;
use level::kit::{Kit, MAX_IMAGE_BYTES, MAX_IMAGES};
use level::{Level, Setup};
use protocol::hub::{HostOrder, Inbound, Outbound};
use protocol::replica::{KitCache, KitDownload, Replica};
use protocol::wire::{KitFileId, Malformed, Refusal, encode};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::corridor::{corridor, walk};
use crate::kits::kit;
use crate::wire::{Link, Wire};

const SLOW: Link = Link { delay_ticks: 4, jitter_ticks: 0, loss: 0.0, duplication: 0.0 };

#[derive(Clone, Default)]
struct SharedCache(Arc<Mutex<HashMap<KitFileId, Vec<u8>>>>);

impl KitCache for SharedCache {
    fn get(&mut self, file: KitFileId) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(&file).cloned()
    }

    fn put(&mut self, file: KitFileId, contents: &[u8]) {
        self.0.lock().unwrap().insert(file, contents.to_vec());
    }
}

fn level_with(kit: &Arc<Kit>) -> Level {
    Level::playable(corridor(), &Setup { kit: kit.clone(), ..Setup::default() }).unwrap()
}

fn reload(wire: &mut Wire, kit: &Arc<Kit>) {
    wire.hub.control(HostOrder::Edit { level: Arc::new(level_with(kit)), shift: Pos::ZERO });
}

fn join_with(wire: &mut Wire, download: KitDownload) -> usize {
    let client = wire.join(SLOW);
    wire.ends[client].replica = Replica::new(download);
    client
}

/// Runs until the client has this kit, and gives the whole kilobytes of pieces that it took.
#[track_caller]
fn fetched(wire: &mut Wire, client: usize, kit: &Arc<Kit>) -> usize {
    wire.run(90);
    assert!(wire.frame(client).level.kit == *kit);
    std::mem::take(&mut wire.ends[client].kit_bytes) / 1000
}

/// What the server first says to a newcomer, until the newcomer refuses any of it.
fn greeted_by(kit: &Arc<Kit>) -> (Wire, Result<Replica, Malformed>) {
    let (mut wire, mut replica) = (Wire::new(level_with(kit), 4), Replica::default());
    wire.join(Link::default());
    let heard = wire.hub.publish().into_iter().try_for_each(|(_, outbound)| match outbound {
        Outbound::Message(bytes) => replica.on_message(&bytes),
        Outbound::LazyMessage(lazy) => replica.on_message(&lazy),
        _ => Ok(()),
    });
    (wire, heard.map(|()| replica))
}

#[test]
fn each_file_is_sent_once_through_edits_reloads_and_repaints() {
    let first = kit("one", &[("a.png", 1, 100_000), ("b.png", 2, 50_000), ("same as b.png", 2, 50_000)]);
    let mut wire = Wire::new(level_with(&first), 4);
    let ann = wire.join(SLOW);
    assert_eq!(fetched(&mut wire, ann, &first), 150);
    reload(&mut wire, &first);
    assert_eq!(fetched(&mut wire, ann, &first), 0);

    let repainted = kit("one", &[("a.png", 1, 100_000), ("b.png", 3, 20_000)]);
    reload(&mut wire, &repainted);
    assert_eq!(fetched(&mut wire, ann, &repainted), 20);

    // A short text comes with the level, so play does not wait for a round trip.
    let reworded = kit("two", &[("renamed.png", 1, 100_000)]);
    reload(&mut wire, &reworded);
    wire.run(SLOW.delay_ticks + 1);
    assert!(wire.frame(ann).level.kit == reworded);
    reload(&mut wire, &Kit::built_in());
    assert_eq!(fetched(&mut wire, ann, &Kit::built_in()), 0);
}

#[test]
fn a_cache_spares_a_second_visit_all_but_what_is_damaged_and_a_bot_takes_no_images() {
    let kit = kit("", &[("a.png", 1, 100_000), ("b.png", 2, 7_000)]);
    let (mut wire, cache) = (Wire::new(level_with(&kit), 4), SharedCache::default());
    let stay = |wire: &mut Wire| {
        let client = join_with(wire, KitDownload::with_cache(cache.clone()));
        fetched(wire, client, &kit)
    };
    assert_eq!([stay(&mut wire), stay(&mut wire)], [107, 0]);
    cache.0.lock().unwrap().get_mut(&KitFileId::of(&kit.source().images["b.png"])).unwrap()[5] ^= 1;
    assert_eq!(stay(&mut wire), 7);

    let bot = join_with(&mut wire, KitDownload::without_images());
    assert_eq!(fetched(&mut wire, bot, &Arc::new(Kit::clone(&kit).with_images(Default::default()))), 0);
}

#[test]
fn a_player_walks_on_with_the_old_picture_while_a_large_one_comes() {
    let (small, large) = (kit("", &[("a.png", 1, 100)]), kit("", &[("a.png", 2, 2_000_000)]));
    let mut wire = Wire::new(level_with(&small), 4);
    let ann = wire.join(SLOW);
    fetched(&mut wire, ann, &small);
    reload(&mut wire, &large);
    let (before, newcomer) = (wire.frame(ann), wire.join(SLOW));
    wire.ends[ann].input = walk(1, 0);
    wire.run(40);
    let during = wire.frame(ann);
    assert!(during.level.kit == small && during.tick > before.tick + 35 && during.pos.x > before.pos.x + 1.0);
    let waiting = &wire.ends[newcomer].replica;
    assert!(!waiting.is_ready() && matches!(waiting.kit_percent(), Some(30..70)));
    assert_eq!(fetched(&mut wire, newcomer, &large) / 100, 20);
    assert!(wire.frame(ann).level.kit == large);
}

#[test]
fn reloads_faster_than_the_download_end_with_everyone_on_the_last_kit() {
    for seed in 0..8 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut wire = Wire::new(level_with(&Kit::built_in()), 8);
        let mut last = Kit::built_in();
        for round in 0..40 {
            if round % 12 == 0 {
                wire.join(Link { delay_ticks: rng.random_range(0..12), ..Link::default() });
            }
            let mut image = |name| {
                let look = rng.random_range(0..4);
                (name, look, look as usize * 70_000)
            };
            let images = ["a", "b", "c"].map(&mut image);
            last = kit(&"long ".repeat(rng.random_range(0..3) * 5000), &images);
            reload(&mut wire, &last);
            wire.run(rng.random_range(1..8));
        }
        for client in 0..wire.ends.len() {
            fetched(&mut wire, client, &last);
            assert_eq!(wire.ends[client].closed, None);
        }
    }
}

#[test]
fn a_kit_past_a_limit_is_refused_before_any_of_it_is_asked_for() {
    let names: Vec<_> = (0..=MAX_IMAGES).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), 1, 1)).collect();
    let (mut wire, most) = greeted_by(&kit("", &many[1..]));
    wire.send(0, Inbound::Message(encode(&most.unwrap().take_kit_request().unwrap())));
    assert!(wire.hub.publish().iter().any(|(_, outbound)| matches!(outbound, Outbound::Kit(_))));

    let heavy = Kit::default().with_images([("a".to_owned(), vec![0; MAX_IMAGE_BYTES + 1].into())].into());
    for kit in [kit("", &many), kit("", &[(&"x".repeat(801), 1, 1)]), Arc::new(heavy)] {
        assert_eq!(greeted_by(&kit).1.err(), Some(Malformed));
    }
}

#[test]
fn a_file_that_is_not_what_its_hash_promised_is_refused() {
    let (mut wire, replica) = greeted_by(&kit("", &[("a.png", 1, 500)]));
    let mut replica = replica.unwrap();
    wire.send(0, Inbound::Message(encode(&replica.take_kit_request().unwrap())));
    let upload = wire.hub.publish().into_iter().find_map(|(_, outbound)| match outbound {
        Outbound::Kit(upload) => Some(upload),
        _ => None,
    });
    let [text, image] = upload.unwrap().messages().collect::<Vec<_>>().try_into().unwrap();
    let mut altered = image.to_vec();
    *altered.last_mut().unwrap() ^= 1;
    assert_eq!([replica.on_message(&text), replica.on_message(&altered)], [Ok(()), Err(Malformed)]);
}

#[test]
fn a_client_that_asks_twice_for_one_kit_is_dropped() {
    let (mut wire, replica) = greeted_by(&kit("", &[]));
    let request = encode(&replica.unwrap().take_kit_request().unwrap());
    for closed in [None, Some(Refusal::Flooding)] {
        wire.send(0, Inbound::Message(request.clone()));
        wire.run(1);
        assert_eq!(wire.ends[0].closed, closed);
    }
}
