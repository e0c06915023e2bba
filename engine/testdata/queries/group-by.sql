CREATE TABLE a (k int, v string);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2'), (2, 'a3'), (NULL, 'a4'), (4, NULL);
CREATE TABLE b (k int, w string);
INSERT INTO b VALUES (2, 'b1'), (3, 'b2'), (NULL, 'b3'), (4, 'b4');

SELECT count(DISTINCT k), count(DISTINCT v), count(DISTINCT k, v), count(DISTINCT 1) FROM a;
--> 3	4	3	1
SELECT (k % 2) * 10, count(*) AS n FROM a GROUP BY k % 2 HAVING n > 1;
--> 0	3
SELECT sum(k) AS k FROM a GROUP BY k HAVING k = 2;
--> 4
SELECT k FROM a GROUP BY k ORDER BY count(*) DESC, k LIMIT 2;
--> 2
--> NULL
SELECT k, grouping(k) FROM a JOIN b ON a.k < b.k GROUP BY a.k;
--> 1	0
--> 2	0
SELECT DISTINCT k FROM a HAVING count(*) > 1;
--> 2
SELECT k, sum(k) FROM a WHERE k = 2 GROUP BY ROLLUP (k);
--> 2	4
--> NULL	4
SELECT v, count(*) FROM a GROUP BY k;
--! v is not in GROUP BY
SELECT count(*) FROM a GROUP BY 1;
--> 5
--? as a constant

SELECT k, grouping(k), GROUPING__ID, count(*) FROM a WHERE k IS NULL OR k = 2 GROUP BY k WITH ROLLUP;
--> NULL	0	0	1
--> 2	0	0	2
--> NULL	1	1	3
SELECT k, v, grouping(v, k) FROM a WHERE k = 1 GROUP BY CUBE (k, v);
--> 1	a1	0
--> 1	NULL	2
--> NULL	a1	1
--> NULL	NULL	3
SELECT k, count(DISTINCT v) FROM a WHERE k > 9 GROUP BY k GROUPING SETS (k, ());
--> NULL	0
SELECT k FROM a GROUP BY k GROUPING SETS (v);
--! must be a GROUP BY key
SET hive.new.job.grouping.set.cardinality=2;
SELECT k, v, count(*) FROM a WHERE k = 2 GROUP BY ROLLUP (k, v);
--> 2	a2	1
--> 2	a3	1
--> 2	NULL	2
--> NULL	NULL	2

-- The four plans give one answer.
SELECT k, count(*), count(DISTINCT v), avg(k) FROM a GROUP BY k;
--> 1	1	1	1.0
--> 2	2	2	2.0
--> 4	1	0	4.0
--> NULL	1	1	NULL
SELECT sum(DISTINCT k + 1), max(v) FROM a;
--> 10	a4
SELECT count(*), sum(k) FROM a WHERE k > 9;
--> 0	NULL
SET hive.groupby.skewindata=true;
SELECT k, count(*), count(DISTINCT v), avg(k) FROM a GROUP BY k;
--> 1	1	1	1.0
--> 2	2	2	2.0
--> 4	1	0	4.0
--> NULL	1	1	NULL
SELECT sum(DISTINCT k + 1), max(v) FROM a;
--> 10	a4
SELECT count(*), sum(k) FROM a WHERE k > 9;
--> 0	NULL
SET hive.map.aggr=false;
SELECT k, count(*), count(DISTINCT v), avg(k) FROM a GROUP BY k;
--> 1	1	1	1.0
--> 2	2	2	2.0
--> 4	1	0	4.0
--> NULL	1	1	NULL
SELECT sum(DISTINCT k + 1), max(v) FROM a;
--> 10	a4
SELECT count(*), sum(k) FROM a WHERE k > 9;
--> 0	NULL
SELECT count(DISTINCT k), count(DISTINCT v) FROM a;
--! must have the same arguments
SET hive.groupby.skewindata=false;
SELECT k, count(*), count(DISTINCT v), avg(k) FROM a GROUP BY k;
--> 1	1	1	1.0
--> 2	2	2	2.0
--> 4	1	0	4.0
--> NULL	1	1	NULL
SELECT sum(DISTINCT k + 1), max(v) FROM a;
--> 10	a4
SELECT count(*), sum(k) FROM a WHERE k > 9;
--> 0	NULL
