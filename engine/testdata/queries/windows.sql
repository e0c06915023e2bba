CREATE TABLE a (k int, v string);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2'), (2, 'a3'), (NULL, 'a4'), (4, NULL);
CREATE TABLE b (k int, w string);
INSERT INTO b VALUES (2, 'b1'), (3, 'b2'), (NULL, 'b3'), (4, 'b4');

SELECT v, rank() OVER (ORDER BY k), sum(k) OVER (ORDER BY k), count(*) OVER (PARTITION BY k) FROM a;
--> a4	1	NULL	1
--> a1	2	1	1
--> a2	3	5	2
--> a3	3	5	2
--> NULL	5	9	1
SELECT w, sum(k) OVER (win ROWS 1 PRECEDING), sum(k - lag(k)) OVER win FROM b WHERE k > 0 WINDOW win AS (ORDER BY k);
--> b1	2	NULL
--> b2	5	1
--> b4	7	2
SELECT k, count(*) / sum(count(*)) OVER () FROM a WHERE k > 0 GROUP BY k;
--> 1	0.25
--> 2	0.5
--> 4	0.25
SELECT count(*) AS n, rank() OVER (ORDER BY n DESC) FROM a GROUP BY k HAVING k < 3;
--> 2	1
--> 1	2
SELECT DISTINCT max(k) OVER () FROM a;
--> 4
SELECT sum(k) OVER win FROM a WINDOW win AS (win);
--! in terms of itself
SELECT sum(k) OVER (ORDER BY k, v RANGE 1 PRECEDING) FROM a;
--! exactly one ORDER BY key
SELECT rank() OVER (ORDER BY k ROWS 1 PRECEDING) FROM a;
--! cannot have a frame
SELECT count(*) FROM noop(ON noopwithmap(ON a PARTITION BY k ORDER BY v));
--> 5
SELECT * FROM matchpath(ON b ORDER BY k arg1('BIG+'), arg2('BIG'), arg3(k > 2), arg4('k, size(tpath) AS n'));
--> 3	2
--> 4	1
