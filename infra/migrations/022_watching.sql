-- 0 for the whole table, -1 for its spectators, and above 0 for a pair of partners.
alter table chat_messages rename pair to channel;
alter table chat_messages alter channel type integer;

create table mutes (
    player_id text not null references players on delete cascade,
    muted_id text not null references players on delete cascade,
    primary key (player_id, muted_id)
);
create index mutes_by_muted on mutes (muted_id);

alter table matches
    add club text collate "C" generated always as (header -> 'terms' ->> 'club') stored,
    add organiser text generated always as (header -> 'terms' ->> 'organiser') stored;
create index matches_of_club on matches (club, created_at) where club is not null;
create index matches_organised on matches (organiser)
    where organiser is not null and status in ('open', 'playing');
create index matches_to_watch on matches (created_at)
    where status = 'playing' and public
        and coalesce(header -> 'terms' ->> 'watchers', 'anyone') = 'anyone';

-- Which open tables show in whose lobby. The header alone says who may join.
create table invitations (
    match_id text collate "C" not null,
    player_id text not null references players on delete cascade,
    sender text not null,
    declined boolean not null default false,
    primary key (match_id, player_id)
);
create index invitations_by_player on invitations (player_id);

-- Whoever shares no club with a player can put only so many tables in their lobby.
create function send_invitations() returns trigger language plpgsql as $$
begin
    insert into invitations (match_id, player_id, sender)
    select new.id, players.id, new.creator from players
    where players.id = any (array(
            select json_array_elements_text(new.header -> 'terms' -> 'invited')))
        and (exists (
                select from club_members as own join club_members as other using (club_id)
                where own.player_id = players.id and other.player_id = new.creator)
            or (select count(*) < 20 and count(*) filter (where sender = new.creator) < 3
                from pending_invitations where player_id = players.id));
    return null;
end $$;

create view pending_invitations as
    select match_id, player_id, sender from invitations
    where not declined
        and not exists (
            select from mutes where mutes.player_id = invitations.player_id and muted_id = sender)
        and not exists (
            select from match_players as seated
            where (seated.match_id, seated.player_id) = (invitations.match_id, invitations.player_id));

create function withdraw_invitations() returns trigger language plpgsql as $$
begin
    delete from invitations where match_id = new.id;
    return null;
end $$;

create trigger invitations_sent after insert on matches
    for each row when (new.status = 'open' and new.header -> 'terms' -> 'invited' is not null)
    execute function send_invitations();
create trigger invitations_withdrawn after update of status on matches
    for each row when (old.status = 'open' and new.status <> 'open')
    execute function withdraw_invitations();
