CREATE TABLE lists AS SELECT 1 AS id, array('x', 'y') AS items UNION ALL SELECT 2, NULL;

SELECT explode(items) AS item FROM lists ORDER BY item DESC;
--> y
--> x
SELECT id, item FROM lists LATERAL VIEW OUTER explode(items) t AS item;
--> 1	x
--> 1	y
--> 2	NULL
SELECT t.pos, u.col FROM lists LATERAL VIEW posexplode(items) t LATERAL VIEW explode(array(val, upper(val))) u WHERE pos = 1;
--> 1	y
--> 1	Y
SELECT count(*) FROM lists LATERAL VIEW explode(items) t AS one LATERAL VIEW explode(items) t AS two;
--> 4
SELECT explode(items) AS (one, two) FROM lists;
--! AS names 2
SELECT 1 FROM lists LATERAL VIEW size(items) t;
--! needs a table function
SELECT TRANSFORM (id, id + 1) USING 'cat' AS (a int, b) FROM lists ORDER BY a DESC;
--> 2	3
--> 1	2
