// What the server wrote into the page.

/** @typedef {"zh" | "en"} Language */
/** @typedef {{id: string, name: string, guest: boolean}} Player */

/**
 * @type {{
 *   language: Language | null,
 *   texts: Record<Language, Record<string, string>>,
 *   me: Player | null,
 *   params: Record<string, any>,
 *   publicUrl?: string,
 *   csrfCookie?: string,
 *   brush?: {firstCut: string, url: string},
 * }}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");
