-- Where a fork came from. It is in its players' history, and in no statistic.
alter table history_matches add fork jsonb;
create index history_forks on history_matches (match_id) where fork is not null;
