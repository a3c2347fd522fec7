-- The code and arguments that last_error was made from.
alter table notice_channels add last_cause jsonb;
