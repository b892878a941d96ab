//! Flood fills that settle most boards and shrink the rest. Each comes with its proof.

use super::Board;
use super::chase::Chase;
use super::squares::{beside_two, flood, spread};

/// How the runner fares on walks that no agent can cut off, whatever they do.
pub enum Race {
    /// One reaches a phone on this turn, so the runner escapes.
    Won(u32),
    /// None does; these are the squares that they reach. That proves nothing by itself: the agents
    /// cannot be everywhere, so a feint may still win.
    Lost(u64),
}

/// Sound because `hunted` holds every square that an agent could occupy.
#[inline(always)]
pub fn race(board: &Board) -> Race {
    let (mut safe, mut hunted) = (board.runner, board.agents);
    // The agents' squares only grow, so only a walk that takes a new square each turn can help.
    let (mut front, mut turn) = (board.runner, 0);
    while front != 0 {
        turn += 1;
        front = spread(front) & board.open & !(safe | hunted);
        if front & board.phones != 0 {
            return Race::Won(turn);
        }
        hunted = spread(hunted) & board.open;
        front &= !hunted;
        safe |= front;
    }
    Race::Lost(safe)
}

/// The squares that the runner can walk to. Nothing outside them bears on the game.
#[inline(always)]
pub fn region(board: &Board) -> u64 {
    flood(board.runner, board.open)
}

/// Whether the `safe` squares of a lost race all lie in dead ends. If so, and if an agent shares
/// the region, the runner is caught.
///
/// The runner is then in a tree with at most one way out. Let every agent take a shortest path
/// towards it. The runner's only path to each phone, and to the way out, has a square that some
/// agent reaches in time. That agent is walking towards that square, and from there on stands
/// between the runner and its goal. Nobody passes in a tree, so the runner's room shrinks to nothing.
#[inline(always)]
pub fn is_cornered(safe: u64, region: u64) -> bool {
    safe & trim(region, 0) == 0
}

/// Whether one agent alone hunts the runner. If so, a runner that is not cornered is never caught.
///
/// The runner walks safely to a square outside the dead ends, and each of those has two more as
/// neighbours. It waits until the agent is next to it, then steps to one that the agent is not on.
/// A grid has no triangles, so the agent is then two steps away again.
#[inline(always)]
pub fn has_one_agent_in_region(board: &Board, region: u64) -> bool {
    (region & board.agents).is_power_of_two()
}

/// `region` without the dead ends that hold no piece and no phone. The verdict stays the same,
/// though a lost game may get shorter.
///
/// Take away one such end, and let each side follow its strategy for the smaller board, treating
/// an opponent on the end as standing on the square before it. A runner that avoids those stand-ins
/// avoids the agents, and an agent that catches the runner's stand-in has the runner cornered.
#[inline(always)]
pub fn without_dead_ends(board: &Board, region: u64) -> u64 {
    trim(region, board.runner | board.agents | board.phones)
}

/// The board on `region` with each dead end that holds no piece cut down: to its first square if
/// it has a phone, which moves there, and otherwise to nothing. The verdict stays the same.
///
/// Ends without a phone go as in [`without_dead_ends`]. A runner that steps into one with a phone,
/// and has no agent in it ahead, is two steps from any agent and stays so until it escapes. An agent
/// anywhere in it guards no better than on its first square, and is further from all else.
#[inline(always)]
pub fn with_short_ends(board: &Board, region: u64) -> Board {
    let kept = without_dead_ends(board, region);
    let core = trim(kept, board.runner | board.agents);
    let mouths = spread(core) & kept & !core;
    Board { open: core | mouths, phones: board.phones & core | mouths, ..*board }
}

/// A smaller game near the `safe` squares, among which must be the runner's. If the runner is caught
/// there, it is caught on `board`.
///
/// The agents give up all but one way in, and walk it until the first arrives. After that they
/// stay on the small board, and any step off it counts as an escape. All this only helps the runner.
/// Both agents must be on `board.open`, which must be connected.
#[inline(always)]
pub fn close_quarters(board: &Board, safe: u64) -> Option<Chase> {
    let near = spread(safe & board.open) & board.open;
    let near = near | beside_two(near) & board.open;
    let (mut rings, mut count) = ([near; 64], 0);
    while board.agents & !rings[count] != 0 {
        rings[count + 1] = spread(rings[count]) & board.open;
        count += 1;
    }
    let (mut agents, mut runner) = (board.pieces().1.map(|square| 1_u64 << square), board.runner);
    let step = |agent: u64| {
        let ring = rings[..count].iter().map(|ring| usize::from(ring & agent == 0)).sum::<usize>();
        let onward = if ring == 0 { agent } else { spread(agent) & rings[ring - 1] };
        onward & onward.wrapping_neg()
    };
    while (agents[0] | agents[1]) & near == 0 {
        runner = spread(runner) & board.open & !(agents[0] | agents[1]);
        if runner & board.phones != 0 {
            return None;
        }
        agents = agents.map(step);
        runner &= !(agents[0] | agents[1]);
    }
    let mut open = near | runner;
    for mut agent in agents {
        while agent & !open != 0 {
            open |= agent;
            agent = step(agent);
        }
    }
    let exits = spread(board.open & !open) & open;
    let agents = agents.map(|agent| agent.trailing_zeros() as usize);
    Some(Chase { open, phones: board.phones & open, exits, runner, agents })
}

/// Takes away squares with fewer than two neighbours, but not `kept` ones, until there are none.
#[inline(always)]
fn trim(mut region: u64, kept: u64) -> u64 {
    loop {
        let half = region & (kept | beside_two(region));
        region = half & (kept | beside_two(half));
        if region == half {
            return region;
        }
    }
}
