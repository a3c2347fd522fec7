create table notice_channels (
    id text primary key,
    player_id text not null references players,
    -- An Apprise URL, or the http(s) address of a webhook.
    url text not null,
    -- The key that signs a webhook's requests; null for Apprise.
    secret text,
    language text not null,
    -- The kinds of notice that the player wants here.
    kinds text[] not null,
    -- Where the player reached this server, for links when no public URL is set.
    origin text not null,
    last_sent_at timestamptz,
    last_error text,
    created_at timestamptz not null default now(),
    unique (player_id, url)
);

-- Written by the statement that appends a match's events; a row leaves once it is settled.
-- No foreign keys: removing a channel must never block or fail an answer.
create table outbox (
    id bigint generated always as identity primary key,
    channel_id text not null,
    match_id text not null,
    -- started, waiting, reminder or ended.
    kind text not null,
    -- For waiting and reminder: the prompt, and its deadline when the row was written.
    prompt_id text,
    deadline timestamptz,
    due_at timestamptz not null,
    attempts integer not null default 0
);
create index outbox_by_due on outbox (due_at);
