// What the table asks of a game. A game's page is `js/games/<id>/index.js`, which exports `page`.
// Its sheets are in `css/games/<id>/`, and its own words in `texts/board_<id>.toml`.
// What the games of a family share lies in the same three places, under the family's name.

/** @typedef {import("../lib/view.js").Children} Children */
/** @typedef {import("../lib/phrases.js").Card} Card */
/** @typedef {import("../lib/phrases.js").Phrase} Phrase */
/** @typedef {import("../lib/phrases.js").Texts} Texts */
/** @typedef {import("./synth.js").SoundName} SoundName */

/**
 * `GET /api/games/{id}/catalog`.
 * @typedef {object} Catalog
 * @property {Texts} texts
 * @property {import("../lib/search.js").Character[]} characters
 * @property {import("../lib/search.js").Pack[]} [packs]
 * @property {{id: string, kind: string, reach?: number, family?: string | null, like?: string | null, aim?: string | null}[]} cards
 * @property {string[]} roles
 * @property {{id: string, traits?: string[], keeps?: string[], asks_others?: string[]}[]} skills
 */

/** @typedef {{among: number[], min: number, max: number}} Pick */
/**
 * The question that will follow an option, for a player to settle before either is sent.
 * @typedef {object} FollowUp
 * @property {string} say That of the prompt to come.
 * @property {number} [on] It follows only if this seat is the option's target.
 * @property {Pick} [cards]
 * @property {Pick} [targets]
 * @property {boolean} [as_many] It takes one card for each card, or else each target, picked before.
 * @property {boolean} [orders_rest] It orders the cards that were not picked, if there are two or more.
 * @property {Card[]} [shown]
 */
/** @typedef {{do: string, skill?: string, mode?: string, character?: string, characters?: string[], cards?: Pick, targets?: Pick, then?: FollowUp[]}} Option */
/**
 * @typedef {object} Prompt
 * @property {string} id
 * @property {string} kind
 * @property {string} say
 * @property {Option[]} options
 * @property {string | null} [deadline]
 * @property {[from: string, to: string][]} [stops]
 * @property {string | null} [wants]
 * @property {string | null} [about]
 * @property {number | null} [source]
 * @property {number | null} [on]
 * @property {number} [amount]
 * @property {Card[]} [shown]
 * @property {Card[]} [behind] The faces of the cards that it offers unseen. Only the lab has them.
 * @property {number} [occasion]
 * @property {boolean} [vital]
 */
/** @typedef {{option: number, cards: number[], targets: number[]}} Choice */

/**
 * The game's view, with each seat's player `name`. `you` is null for a spectator.
 * @typedef {{seat: number, name: string, alive: boolean, hp: number} & Record<string, any>} SeatView
 * @typedef {{seats: SeatView[], you: number | null} & Record<string, any>} View
 */

/** @typedef {{seq: number, type: string, say?: Phrase} & Record<string, any>} FeedEvent */

/**
 * One card or seat, while the viewer answers a prompt.
 * @typedef {object} Spot
 * @property {number} id The card's id or the seat's number. Put it in `data-card` or `data-target`.
 * @property {boolean} open A tap would pick it, or put it back.
 * @property {number} order Its place among those picked, from 1; 0 if it is not picked.
 * @property {() => void} tap
 */

/**
 * The answer being put together. A board needs only `card`, `seat` and `aiming`.
 * @typedef {object} Picking
 * @property {Prompt} prompt
 * @property {Choice | null} choice The answer so far, if it is complete.
 * @property {(id: number) => Spot} card
 * @property {(seat: number) => Spot} seat
 * @property {boolean} aiming Seats are being picked, so the others should fade.
 * @property {Card[]} ahead What the next step will pick from, to be seen before this one is settled.
 * @property {(choice: Choice | null) => void} choose Selects a whole answer, or none, for the player to confirm.
 */

/**
 * A board fills its parent. The replay viewer gives only the first three.
 * @typedef {object} BoardProps
 * @property {any} view Drawn from the side of `view.you`, or of seat 1.
 * @property {Catalog} catalog
 * @property {FeedEvent[]} recent The last few dozen events, up to the one that led to `view`.
 * @property {Picking | null} [picking]
 * @property {Children} [controls] The prompt bar, to go just above the viewer's hand.
 * @property {Children} [tray] The prompt's picker, to go among the seats.
 * @property {(seat: number) => Children} [badge] A seat's clock, or who plays it.
 * @property {Record<number, string>} [guesses] The viewer's private guesses at roles.
 * @property {(seat: number, role: string | null) => void} [onGuess]
 */

/**
 * @typedef {object} PickerProps
 * @property {any} view
 * @property {Catalog} catalog
 * @property {FeedEvent[]} recent
 * @property {Picking} picking
 */
/**
 * A standing order that suits a response. `orders.js` makes the rules for each.
 * @typedef {"always" | "never" | "self" | "seats" | "this_card" | "until_turn" | "unless_seats"} Habit
 */
/** @typedef {{card: Card | null, catalog: Catalog, spot?: Spot}} CardProps `null` is a card's back. */

/**
 * @typedef {object} GamePage
 * @property {string} family Its texts' keys begin with this, or else with the game's id.
 * @property {(props: BoardProps) => Children} Board
 * @property {(view: any, event: FeedEvent) => any} apply The view after one visible event. It is
 *   pure, knows no rules, and returns `view` itself for events that are not the game's.
 * @property {(event: FeedEvent) => number} pace Milliseconds to dwell on an event; 0 for none.
 * @property {(event: FeedEvent) => SoundName | undefined} soundOf Heard only if the event has a `pace`.
 * @property {(event: FeedEvent) => (string | undefined)[]} [voicesOf] The skill and card that it uses. The first
 *   to have a recording is heard in place of `soundOf`.
 * @property {(event: FeedEvent) => boolean} opensTurn The log starts a paragraph here.
 * @property {(view: any, seat: number, catalog: Catalog, since?: {say?: Phrase}[]) => string} seatName As sentences
 *   call it. `since` is what has been told after the sentence, for a seat that changes its character.
 * @property {(seat: any) => boolean} [isOut] Whether a seat that is not alive stays so. By default it does.
 * @property {(view: any, seat: number) => number} [stakeOf] The points that a seat wins or loses.
 * @property {boolean} [hidesRoles] There is something to guess, and bots have beliefs about it.
 * @property {(view: any) => number[]} cardsOnBoard The ids that `Board` lets the viewer pick. Any
 *   other card that a prompt offers goes in the table's own tray, so every prompt can be answered.
 * @property {string} vitals A selector for where seats show their HP, which nothing may float over.
 * @property {(props: CardProps) => Children} Card
 * @property {(props: {view: any, seat: number, catalog: Catalog}) => Children} Portrait A seat's
 *   character and role in one line, for the ending.
 * @property {(view: any, id: number, catalog: Catalog) => string | undefined} [whereIs] Where a card in the tray lies.
 * @property {(prompt: Prompt) => {Picker?: (props: PickerProps) => Children, whole: boolean, start?: Choice} | null}
 *   pickerFor A better tray for this prompt. A `whole` one offers every option itself, so the prompt
 *   bar shows only Confirm and Pass. `start` is selected at first, and again on Esc. Options that have a
 *   `character` are always the picker's to offer.
 * @property {string[]} [likelyDraws] The cards that a plan for a turn starts with. Without them the page offers no plans.
 * @property {Record<string, Habit[]>} habits For each thing that a `respond` prompt `wants`.
 * @property {(seat: any, catalog: Catalog, seats: any[]) => string[]} optionalSkills What `invoke` prompts may
 *   offer a seat as things stand, for its own skills and equipment or for the others'.
 */

/**
 * @param {string} id
 * @returns {Promise<GamePage>}
 */
export async function loadGame(id) {
  return (await import(`../games/${id}/index.js`)).page;
}
