CREATE TABLE a (k int, v string);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2'), (2, 'a3'), (NULL, 'a4'), (4, NULL);
CREATE TABLE b (k int, w string);
INSERT INTO b VALUES (2, 'b1'), (3, 'b2'), (NULL, 'b3'), (4, 'b4');

SELECT w FROM b WHERE k IN (SELECT k FROM a);
--> b1
--> b4
SELECT w FROM b WHERE k NOT IN (SELECT k FROM a);
--> (no rows)
SELECT w FROM b WHERE k NOT IN (SELECT k FROM a WHERE k IS NOT NULL);
--> b2
SELECT count(*) FROM b WHERE k NOT IN (SELECT k FROM a WHERE k > 9);
--> 4
SELECT w, k IN (SELECT k FROM a), k IN (SELECT k FROM a WHERE a.k <= b.k) FROM b;
--> b1	true	true
--> b2	NULL	false
--> b3	NULL	false
--> b4	true	true
SELECT w FROM b WHERE NOT EXISTS (SELECT * FROM a WHERE a.k = b.k);
--> b2
--> b3
SELECT v FROM a WHERE NOT EXISTS (SELECT 1 FROM a o WHERE o.k = a.k AND o.v > a.v) AND k = 2;
--> a3
SELECT w FROM b WHERE EXISTS (SELECT 1 FROM a WHERE a.k > b.k LIMIT 1) OR w = 'b3';
--> b1
--> b2
--> b3
SELECT count(*) FROM b WHERE EXISTS (SELECT 1 FROM a WHERE k > 9);
--> 0
SELECT w FROM b WHERE k > (SELECT avg(k) FROM a);
--> b2
--> b4

-- A count of no rows is 0, whatever the correlation.
SELECT w, (SELECT count(*) + 1 FROM a WHERE a.k = b.k), (SELECT count(*) FROM a WHERE a.k < b.k OR b.k IS NULL) FROM b;
--> b1	3	1
--> b2	1	3
--> b3	1	5
--> b4	2	3
SELECT w FROM b WHERE EXISTS (SELECT count(*) FROM a WHERE a.k = b.k HAVING count(*) = 0);
--> b2
--> b3
SELECT w FROM b WHERE 2 IN (SELECT count(*) FROM a WHERE a.k <= b.k GROUP BY a.k);
--> b1
--> b2
--> b4
SELECT v, (SELECT w FROM b WHERE b.k = a.k) FROM a WHERE k < 3;
--> a1	NULL
--> a2	b1
--> a3	b1
SELECT (SELECT w FROM b WHERE k > 9), (SELECT w FROM b ORDER BY w DESC LIMIT 1);
--> NULL	b4
SELECT (SELECT w FROM b);
--! more than one row
SELECT k FROM a GROUP BY k HAVING count(*) > (SELECT count(*) FROM b WHERE b.k = a.k) AND k > 0;
--> 1
--> 2
SELECT k FROM a GROUP BY k HAVING EXISTS (SELECT 1 FROM b WHERE b.k = count(a.v));
--> 2
SELECT w FROM b WHERE k IN (SELECT k FROM a WHERE v IN (SELECT max(v) FROM a o WHERE o.k = a.k));
--> b1
SELECT w FROM b WHERE k IN (SELECT k, v FROM a);
--! must select one column
SELECT w FROM b WHERE EXISTS (SELECT 1 FROM (SELECT k FROM a WHERE a.k = b.k) t);
--! belongs to an outer query
SELECT w FROM b ORDER BY (SELECT 1);
--! not allowed in ORDER BY
SELECT w FROM b WHERE k = (SELECT k FROM a WHERE a.k = b.k LIMIT 1);
--! cannot have LIMIT
