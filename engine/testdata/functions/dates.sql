CREATE TABLE moments (t timestamp);
INSERT INTO moments VALUES ('1969-12-31 23:59:59.999999999'), ('2024-02-29 13:45:07.5'), ('9999-12-31 23:59:59'), (NULL);
SELECT year(t), quarter(t), month(t), day(t), dayofweek(t), weekofyear(t), hour(t), minute(t), second(t) FROM moments;
--> 1969	4	12	31	4	1	23	59	59
--> 2024	1	2	29	5	9	13	45	7
--> 9999	4	12	31	6	52	23	59	59
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
SELECT to_date(t), floor_hour(t), date_format(t, 'yyyy/MM/dd HH:mm:ss.SSS'), unix_timestamp(t) FROM moments WHERE t IS NOT NULL;
--> 1969-12-31	1969-12-31 23:00:00	1969/12/31 23:59:59.999	-1
--> 2024-02-29	2024-02-29 13:00:00	2024/02/29 13:45:07.500	1709214307
--> 9999-12-31	9999-12-31 23:00:00	9999/12/31 23:59:59.000	253402300799
SELECT year('soon'), weekofyear('2021-01-03'), month(INTERVAL '-1-2' YEAR TO MONTH), hour(INTERVAL '-1 02:59:59.5' DAY TO SECOND);
--> NULL	53	-2	-2
SELECT year(20240101);
--! must be a date, a timestamp or a string

SELECT add_months('2024-01-30', 1), add_months('2023-02-28', -2), add_months('2024-01-31 10:30:00', 1, 'yyyy-MM-dd HH:mm');
--> 2024-02-29	2022-12-31	2024-02-29 10:30
SELECT months_between('2024-03-31', '2024-02-29'), months_between('2024-01-01', '2024-01-02 12:00:00'), datediff('2024-01-02 00:00:00', '2024-01-01 23:59:59');
--> 1.0	-0.0483871	1
SELECT date_format('2024-01-02 10:30', 'dd HH:mm');
--> 02 00:00
SELECT next_day('2024-02-29', 'th'), next_day('2024-02-29', 'thurs'), last_day('1900-02-01'), trunc('2024-12-31', 'YY');
--> 2024-03-07	NULL	1900-02-28	2024-01-01
SELECT trunc('2024-05-20', 'mm');
--> NULL
--? in capitals
SELECT trunc(0.29D, 2), trunc(-1.999D, 1), trunc(-1987L, -2), trunc(12.3456, 2), trunc(5, -30), trunc(1.5D, NULL), trunc(1.25D, 1L);
--> 0.29	-1.9	-1900	12.34	0	1.0	1.2

-- Hive 3.1 reads and writes epoch seconds in UTC, whatever the session's zone.
SET hive.local.time.zone=Asia/Tokyo;
SELECT from_unixtime(-1), unix_timestamp('1970-01-01 00:00:00'), unix_timestamp('1970-01-01'), unix_timestamp(DATE '1970-01-02');
--> 1969-12-31 23:59:59	0	NULL	86400
SELECT unix_timestamp(current_timestamp) - unix_timestamp();
--> 32400
SELECT date_format('2024-12-30', 'YYYY-MM-dd');
--> 2025-12-30
--? year of the week
SELECT from_unixtime(0, 'yyyy-mm-dd');
--> 1970-00-01
--? m is the minute
SELECT date_format('2024-12-30', 'yyyy-Q');
--> NULL
--? unknown letter Q
SELECT from_unixtime(0, 'yyyy-Q');
--! unknown letter Q

-- New York skipped 02:30 on 10 March 2024, and saw 01:30 twice on 3 November.
SELECT to_utc_timestamp('2024-03-10 02:30:00', 'America/New_York'), to_utc_timestamp('2024-11-03 01:30:00', 'America/New_York');
--> 2024-03-10 07:30:00	2024-11-03 06:30:00
SELECT from_utc_timestamp('2024-03-10 06:59:59.123456789', 'America/New_York'), from_utc_timestamp('2024-03-10 07:00:00', 'America/New_York');
--> 2024-03-10 01:59:59.123456789	2024-03-10 03:00:00
SELECT from_utc_timestamp(0, 'GMT-5:30'), from_utc_timestamp(1000, 'JST'), from_utc_timestamp(0, 'UTC+8');
--> 1969-12-31 18:30:00	1970-01-01 09:00:01	1970-01-01 00:00:00
--? does not know
