-- When the player's browser last spoke of the table, and until when it counts as open there.
-- Both are in milliseconds since 1970.
alter table match_players add column open_at bigint, add column open_until bigint;

-- Whoever stays at the table keeps their row, and these times with it.
create or replace function list_match_players() returns trigger language plpgsql as $$
declare
    listed text[] := '{}';
begin
    if new.status in ('open', 'playing') then
        select case when count(*) = 0 then array[new.creator]
               else array_agg(member ->> 'player') filter (where member ->> 'conceded' is null) end
        into listed
        from json_array_elements(new.roster -> 'members') as member
        where member ->> 'player' is not null;
    end if;
    delete from match_players where match_id = new.id and player_id <> all (coalesce(listed, '{}'));
    insert into match_players (player_id, match_id) select unnest(listed), new.id
    on conflict do nothing;
    return null;
end $$;
