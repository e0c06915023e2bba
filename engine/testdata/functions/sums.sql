CREATE TABLE readings (k int, reading string);
INSERT INTO readings VALUES (1, '4'), (1, 'n/a'), (1, NULL), (2, 'n/a'), (3, NULL);
SELECT k, sum(reading), avg(reading), avg(CAST(reading AS double)) FROM readings GROUP BY k;
--> 1	4.0	2.0	4.0
--> 2	0.0	0.0	NULL
--> 3	NULL	NULL	NULL
--? counts text that is not a number as 0
SELECT DISTINCT k, sum(reading) OVER (PARTITION BY k), avg(reading) OVER (PARTITION BY k) FROM readings;
--> 1	4.0	4.0
--> 2	0.0	NULL
--> 3	NULL	NULL

-- A total of more than 38 digits is NULL, however the rows are shared among tasks.
CREATE TABLE vast AS SELECT explode(array_repeat) AS x
FROM (SELECT split(trim(repeat('90000000000000000000000000000000000000 ', 12)), ' ') AS array_repeat) t;
SELECT sum(CAST(x AS decimal(38,0))), sum(-CAST(x AS decimal(38,0))), avg(CAST(x AS decimal(38,0))) IS NULL FROM vast;
--> NULL	NULL	true
