CREATE TABLE a (k int, v string);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2'), (2, 'a3'), (NULL, 'a4'), (4, NULL);
CREATE TABLE b (k int, w string);
INSERT INTO b VALUES (2, 'b1'), (3, 'b2'), (NULL, 'b3'), (4, 'b4');

SELECT k FROM a UNION SELECT k FROM b ORDER BY k;
--> NULL
--> 1
--> 2
--> 3
--> 4
SELECT 1, NULL UNION ALL SELECT 2.5, 'x';
--> 1.0	NULL
--> 2.5	x
SELECT k, k FROM a INTERSECT SELECT k, k FROM b;
--> NULL	NULL
--> 2	2
--> 4	4
SELECT k FROM a INTERSECT ALL SELECT 2 FROM b;
--> 2
--> 2
SELECT k FROM a EXCEPT SELECT k FROM b;
--> 1
SELECT k FROM a EXCEPT ALL SELECT k FROM b EXCEPT ALL SELECT 1;
--> 2
SELECT k FROM a UNION ALL SELECT k, w FROM b;
--! has 2 columns
SELECT k FROM a UNION ALL SELECT w FROM b;
--! Cast one of them
