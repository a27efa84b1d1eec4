// The frames of docs/reference.md, as types. Browsers never load this file.

/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {string} name
 * @property {string} avatar
 * @property {boolean} bot
 * @property {"novice" | "sharp" | null} level
 * @property {boolean} account
 * @property {string | null} badge The slug of the one that they wear.
 * @property {boolean} local
 * @property {boolean} picture_help
 * @property {boolean} connected
 * @property {boolean} away
 * @property {boolean} left
 * @property {number} misses Steps missed in a row.
 * @property {boolean} dormant A slow table's clock has stopped for them.
 * @property {number | null} cards
 * @property {number | null} pairs
 * @property {number | null} place
 * @property {boolean} voted
 * @property {number} losses
 * @property {number} evening_losses
 * @property {boolean} bonnet
 */

/**
 * @typedef {object} Score
 * @property {number} evening_matches
 * @property {Pick<Seat, "name" | "losses" | "evening_losses">[]} former
 * @property {{match: string, finished_at: number, loser: string}[]} recent
 */

/** @typedef {{id: string, name: string, connected: boolean}} Caller Someone in the queue. */
/** @typedef {{id: string, seat: string, name: string}} Claim */

/**
 * @typedef {object} Draw
 * @property {number} move
 * @property {number} by
 * @property {number} from
 * @property {number} index
 * @property {boolean} paired
 * @property {boolean} auto
 * @property {boolean} hurried Automatic, though no time had run out.
 * @property {string | null} card
 */

/**
 * @typedef {object} Offered
 * @property {"draw"} type
 * @property {number} version
 * @property {number} size Of the fan that was drawn from.
 * @property {number | null} raised
 * @property {string[] | null} fan Only for its owner, in bluff play.
 * @property {string[]} maids Of the cards named here, those that may be the Old Maid.
 * @property {[number | null, number][]} trail Where the finger stopped, and for how many ms.
 */

/** @typedef {Draw & Offered} MissedDraw */
/** @typedef {{type: "react", version: number, seat: number, emote: string}} MissedReaction */
/** @typedef {MissedDraw | MissedReaction} Missed */

/**
 * @typedef {object} Result
 * @property {number} loser
 * @property {"old_maid" | "forfeit"} reason
 * @property {string} name
 * @property {number[]} places
 */

/**
 * @typedef {object} Reveal
 * @property {string} loser_id
 * @property {string | null} card
 * @property {string | null} removed
 * @property {boolean} timed_out The clock forfeited the match.
 * @property {string} seed
 * @property {string} rules
 */

/** @typedef {"calm" | "smile" | "worry" | "surprise" | "twitch" | "left" | "right"} Look */
/** @typedef {{index: number, look: Look}} Answer How the opponent looked over one card. */
/** @typedef {{cards: number, raised: number | null, found: number}} Showdown */
/** @typedef {{index: number, maid: number, raised: number | null, faces: Answer[]}} Accusation */

/**
 * @typedef {object} Duel
 * @property {"ladder" | "daily" | "gauntlet"} kind
 * @property {number} won
 * @property {number} lost Lives: matches lost or given up, and showdowns missed.
 * @property {number} missed
 * @property {"won" | "lost" | null} outcome
 * @property {boolean} gave_up
 * @property {boolean} star It was won by a showdown.
 * @property {boolean} can_call
 * @property {Answer[]} faces For the fan now on offer.
 * @property {number | null} answers_left Null in a showdown, where every card is answered.
 * @property {Showdown | null} showdown
 * @property {Accusation | null} accused The latest since the last deal or call.
 */

/**
 * @typedef {object} Reading What a sharp bot has noticed about this viewer.
 * @property {number} by
 * @property {string} habit
 * @property {number} seen
 * @property {number} of
 * @property {string} text
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} version
 * @property {number} now
 * @property {"lobby" | "playing" | "finished"} phase
 * @property {string} rules
 * @property {boolean} bluff
 * @property {number} turn_seconds 0 for no clock.
 * @property {boolean} public
 * @property {boolean} by_invitation Its people may queue, claim a seat, pause and have picture help.
 * @property {boolean} reserved Nobody may join or leave, or change the options.
 * @property {boolean} run_by_players It has a host, and rematches.
 * @property {boolean} lasting
 * @property {boolean} accounts_only
 * @property {number} max_seats
 * @property {boolean} slow A turn lasts a day or more.
 * @property {boolean} by_turns It is slow, or private with no clock.
 * @property {boolean} for_two
 * @property {number | null} open_until When an open seat lapses.
 * @property {Missed[]} recap What has happened since the viewer last moved, oldest first.
 * @property {string | null} title
 * @property {Seat[]} seats
 * @property {Seat[]} resting
 * @property {Caller[]} waiting
 * @property {number} max_waiting
 * @property {Claim[]} claims
 * @property {Score | null} score
 * @property {number | null} you
 * @property {number[]} yours
 * @property {string[]} your_ids
 * @property {number | null} host
 * @property {number | null} owner
 * @property {number} matches
 * @property {number} barred
 * @property {number | null} starts_at
 * @property {number | null} offer_bots_at
 * @property {string | null} match
 * @property {string | null} commitment
 * @property {number | null} move
 * @property {"draw" | "offer" | null} step
 * @property {number | null} turn
 * @property {number | null} source
 * @property {number | null} raised
 * @property {string[] | null} hand
 * @property {string[] | null} maids
 * @property {string[] | null} discards
 * @property {string[] | null} fan
 * @property {number | null} clock_started
 * @property {number | null} deadline
 * @property {{until: number, left: number} | null} paused
 * @property {number | null} offer_clock_at
 * @property {Draw | null} last
 * @property {Draw[] | null} log
 * @property {Result | null} result
 * @property {Reveal | null} reveal
 * @property {"paused" | "waiting" | null} hold Why the app that runs the table has stopped it.
 * @property {Duel | null} duel
 * @property {Reading | null} reading
 * @property {boolean} [news] Never sent: this browser had not shown its result before.
 * @property {boolean} [told] Never sent: the page has shown its draw, or its deal, in another way.
 */

/** @typedef {{type: "point", seat: number, index: number | null, move: number, after?: number}} Point */
/** @typedef {{type: "react", seat: number, emote: string, after?: number}} Reaction */
/** @typedef {{type: "face", seat: number} & Answer} Face */
/** @typedef {{type: "knock", name: string}} Knock */
/** @typedef {{type: "error", code: string, message: string}} Refusal */
/** @typedef {{type: "pong", version: number, now: number}} Pong */
/** @typedef {State | Point | Face | Reaction | Knock | Refusal | Pong} ServerFrame */

/** @typedef {{type: string} & Record<string, unknown>} ClientFrame */
/** @typedef {(frame: ClientFrame) => void} Send */

export {};
