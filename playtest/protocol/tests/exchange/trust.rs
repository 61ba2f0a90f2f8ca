//! What a client cannot get away with.

use bytes::Bytes;
use glam::Vec2;
use protocol::hub::{HostOrder, Inbound};
use protocol::wire::{ClientMessage, Greeting, Hello, InputDatagram, Refusal, Secret, VERSION, encode};
use rand::{RngExt, SeedableRng};
use sim::{Cheat, Input, Role};

use crate::corridor::{dungeon, walk};
use crate::wire::{GUEST, HOST, Link, Wire};

fn hello(secret: Option<Secret>) -> Bytes {
    Hello { secret, ..Hello::default() }.greeting()
}

fn message(message: &ClientMessage) -> Inbound {
    Inbound::Message(encode(message))
}

/// A client whose own datagrams are all lost, so that a test can speak for it.
fn cheater(wire: &mut Wire) -> usize {
    let client = wire.join(Link::default());
    wire.run(4);
    wire.ends[client].link.loss = 1.0;
    client
}

#[test]
fn sending_inputs_faster_neither_speeds_up_a_player_nor_its_bow() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = cheater(&mut wire);
    let (start, mut arrows) = (wire.true_pos(me).x, std::collections::BTreeSet::new());
    let input = Input { attack: true, aim: Vec2::NEG_Y, ..walk(1, 0) }.pack();
    for tick in 1..=240 {
        wire.send(
            me,
            Inbound::Datagram(encode(&InputDatagram {
                decoded: None,
                newest: 100 + tick * 16,
                packed: vec![input; 16],
            })),
        );
        wire.run(1);
        arrows.extend(
            wire.hub
                .game()
                .entities()
                .iter()
                .filter(|entity| entity.role == Role::Shot)
                .map(|arrow| arrow.id),
        );
    }
    let walked = wire.true_pos(me).x - start;
    assert!((27.0..27.7).contains(&walked), "{walked} tiles in four seconds");
    assert_eq!(arrows.len(), 10);
}

#[test]
fn going_quiet_in_a_slide_does_not_prolong_it_for_long() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = cheater(&mut wire);
    let packed =
        [true, false].map(|slide| Input { slide, aim: Vec2::X * 5.0, ..Input::default() }.pack()).to_vec();
    wire.send(me, Inbound::Datagram(encode(&InputDatagram { decoded: None, newest: 100, packed })));
    let is_sliding = |wire: &Wire| wire.hub.game().players().all(|player| player.body.slide.is_some());
    wire.run(10);
    assert!(is_sliding(&wire));
    wire.run(30 + 16 - 5);
    assert!(!is_sliding(&wire));
}

#[test]
fn a_full_datagram_with_every_button_held_is_within_the_limit() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = cheater(&mut wire);
    let input = Input { attack: true, slide: true, interact: true, aim: Vec2::splat(-60.0), ..walk(1, 1) };
    let datagram =
        InputDatagram { decoded: Some(u32::MAX), newest: u32::MAX, packed: vec![input.pack(); 16] };
    wire.send(me, Inbound::Datagram(encode(&datagram)));
    wire.run(2);
    assert_eq!(wire.ends[me].closed, None);
}

#[test]
fn only_the_host_may_cheat() {
    let mut wire = Wire::new(dungeon(), 8);
    let [guest, host] = [GUEST, HOST].map(|secret| wire.greet(hello(Some(secret)), true, Link::default()));
    for client in [guest, host] {
        wire.send(client, message(&ClientMessage::Cheat(Cheat::Teleport { x: 40, y: 6 })));
    }
    wire.run(10);
    assert_eq!(
        [guest, host].map(|client| (wire.frame(client).is_host, wire.frame(client).pos.x)),
        [(false, 4.5), (true, 40.5)]
    );
}

#[test]
fn a_shared_server_admits_only_holders_of_its_invite() {
    for (is_shared, secret, is_local, refusal) in [
        (false, None, true, None),
        (false, None, false, Some(Refusal::NeedsInvite)),
        (true, None, true, Some(Refusal::NeedsInvite)),
        (true, Some(Secret([9; 16])), true, Some(Refusal::WrongInvite)),
        (true, Some(GUEST), false, None),
    ] {
        let mut wire = Wire::new(dungeon(), 8);
        wire.hub.control(HostOrder::Share(is_shared));
        let me = wire.greet(hello(secret), is_local, Link::default());
        wire.run(4);
        assert_eq!((wire.ends[me].closed, wire.ends[me].replica.is_ready()), (refusal, refusal.is_none()));
    }
}

#[test]
fn another_version_is_told_so_whatever_its_hello_looks_like() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = wire.greet(
        encode(&Greeting { version: VERSION + 1, hello: b"from the future".to_vec() }),
        true,
        Link::default(),
    );
    wire.run(1);
    assert_eq!(wire.ends[me].closed, Some(Refusal::Version(VERSION)));
}

#[test]
fn malformed_oversized_and_flooding_messages_cost_only_their_sender() {
    let note = |text: &str, at| message(&ClientMessage::Note { text: text.into(), at });
    let inputs = |newest, count| {
        Inbound::Datagram(encode(&InputDatagram { decoded: Some(u32::MAX), newest, packed: vec![0; count] }))
    };
    let offences: [(Vec<Inbound>, Refusal); 9] = [
        (vec![Inbound::Datagram(Bytes::from_static(b"\xc1"))], Refusal::Malformed),
        (vec![Inbound::Message(vec![0x91; 1000].into())], Refusal::Malformed),
        (vec![Inbound::Greeting { bytes: hello(None), is_local: true }], Refusal::Malformed),
        (vec![inputs(100, 17)], Refusal::Malformed),
        (vec![inputs(1, 2)], Refusal::Malformed),
        (vec![note(&"a".repeat(1024), Vec2::ZERO)], Refusal::Malformed),
        (vec![note("a", Vec2::NAN)], Refusal::Malformed),
        ((0..41).map(|_| note("a", Vec2::ZERO)).collect(), Refusal::Flooding),
        ((0..601).map(|_| inputs(u32::MAX, 16)).collect(), Refusal::Flooding),
    ];
    for (index, (offence, refusal)) in offences.into_iter().enumerate() {
        let mut wire = Wire::new(dungeon(), 8);
        let (honest, rogue) = (wire.join(Link::default()), wire.join(Link::default()));
        wire.run(4);
        offence.into_iter().for_each(|inbound| wire.send(rogue, inbound));
        wire.run(10);
        assert_eq!(
            (wire.ends[rogue].closed, wire.ends[honest].closed, wire.frame(honest).names.len()),
            (Some(refusal), None, 1),
            "{index}"
        );
    }
}

#[test]
fn random_inputs_of_the_right_shape_never_upset_the_server() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut wire = Wire::new(dungeon(), 8);
    let me = cheater(&mut wire);
    for tick in 0..600 {
        let packed = (0..rng.random_range(0..=16)).map(|_| rng.random()).collect();
        let inputs = InputDatagram {
            decoded: Some(rng.random_range(0..700)),
            newest: u32::MAX - (599 - tick) * rng.random_range(0..20),
            packed,
        };
        wire.send(me, Inbound::Datagram(encode(&inputs)));
        wire.run(1);
    }
    assert_eq!(wire.ends[me].closed, None);
}

#[test]
fn names_and_notes_are_short_single_lines() {
    let mut wire = Wire::new(dungeon(), 8);
    for name in ["\u{1b}[31mAnn\n\u{202e}", &"é".repeat(300), " ", "Ben", "Ben"] {
        wire.greet(Hello { name: name.into(), ..Hello::default() }.greeting(), true, Link::default());
    }
    wire.send(3, message(&ClientMessage::Note { text: "a\r\nb".into(), at: Vec2::new(-5.0, 1e9) }));
    wire.run(4);
    assert_eq!(
        wire.frame(0).names.values().collect::<Vec<_>>(),
        ["[31mAnn", &"é".repeat(24), "Player 3", "Ben", "Ben 5"]
    );
    let note = &wire.hub.overview().notes[0];
    assert_eq!((note.author.as_str(), note.text.as_str(), note.pos), ("Ben", "a  b", Vec2::new(0.0, 13.0)));
}

#[test]
fn a_silent_player_is_dropped_and_its_character_kept_for_half_a_minute() {
    for (absence, gets_it_back) in [(1790, true), (1810, false)] {
        let mut wire = Wire::new(dungeon(), 8);
        let (friend, me) = (wire.join(Link::default()), wire.join(Link::default()));
        wire.ends[me].input = walk(1, 0);
        wire.run(60);
        wire.ends[me].link.loss = 1.0;
        wire.run(305);
        let before = (wire.frame(me).me, wire.true_pos(me));
        assert_eq!((wire.ends[me].closed, wire.hub.game().entities().len()), (Some(Refusal::Silent), 1));
        wire.run(absence);
        assert_eq!(wire.frame(friend).entities.len(), 1);
        let again = wire.greet(
            Hello { ticket: wire.ends[me].replica.ticket(), ..Hello::default() }.greeting(),
            true,
            Link::default(),
        );
        wire.run(4);
        assert_eq!((wire.frame(again).me, wire.frame(again).pos) == before, gets_it_back);
    }
}

#[test]
fn a_renewed_invite_keeps_out_newcomers_but_not_a_player_who_reconnects() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = wire.greet(hello(Some(GUEST)), false, Link::default());
    wire.run(4);
    wire.hub.control(HostOrder::RenewInvite(Secret([9; 16])));
    let returning = Hello { secret: Some(GUEST), ticket: wire.ends[me].replica.ticket(), ..Hello::default() };
    let forged = Hello { ticket: Some(GUEST), ..returning.clone() };
    let ends = [returning.greeting(), forged.greeting(), hello(Some(Secret([9; 16])))]
        .map(|greeting| wire.greet(greeting, false, Link::default()));
    wire.run(4);
    assert_eq!(ends.map(|end| wire.ends[end].closed), [None, Some(Refusal::WrongInvite), None]);
    assert_eq!(wire.frame(ends[0]).me, wire.frame(me).me);
}

#[test]
fn those_who_knock_learn_nothing_and_wait_neither_in_crowds_nor_for_ever() {
    let (mut wire, knock) = (Wire::new(dungeon(), 8), Secret([9; 16]));
    wire.hub.control(HostOrder::Announce(Some(knock)));
    for _ in 0..9 {
        wire.greet(hello(Some(knock)), false, Link::default());
    }
    let turned_away =
        |wire: &Wire| wire.ends.iter().filter(|end| end.closed == Some(Refusal::Unanswered)).count();
    wire.run(59 * 60);
    assert_eq!((turned_away(&wire), wire.hub.overview().knocks.len()), (1, 8));
    wire.run(2 * 60);
    assert_eq!((turned_away(&wire), wire.hub.overview().knocks.len()), (9, 0));
    assert!(wire.ends.iter().all(|end| end.message_bytes + end.snapshot_bytes == 0));
}
