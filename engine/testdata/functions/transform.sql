SELECT TRANSFORM(1, NULL, array('a'), 2.5) USING 'cat' AS (a int, b, c, d double, e);
--> 1	NULL	["a"]	2.5	NULL
SELECT key, split(value, '\t') FROM (SELECT TRANSFORM(1, 2, 3) USING '/bin/cat') t;
--> 1	["2","3"]
SELECT TRANSFORM('1\0022', 'x') USING 'cat' AS (a array<int>, b int);
--> [1,2]	NULL
--? cannot be read as int
SELECT sum(n) FROM (SELECT TRANSFORM(i, i) USING 'cat' AS (m, n int) FROM (SELECT posexplode(split(space(100), ' ')) AS (i, s)) t) u;
--> 5050
SELECT TRANSFORM(1) USING 'python clean.py';
--! cannot run 'python clean.py'

CREATE TABLE notes (body string, id int);
INSERT INTO notes VALUES ('a\tb', 1), ('c\nd\\n', 2), (NULL, 3);
SELECT TRANSFORM(body, id) USING 'cat' AS (body, id) FROM notes WHERE id = 1;
--! body holds a tab
SELECT TRANSFORM(body, id) USING 'cat' AS (body, id) FROM notes WHERE id = 2;
--! body holds a line break

SET hive.transform.escape.input=true;
SELECT array(body), id FROM (SELECT TRANSFORM(body, id) USING 'cat' AS (body, id) FROM notes) t;
--> ["a\tb"]	1
--> ["c\nd\\n"]	2
--> [null]	3

SET hive.transform.escape.input=false;
SELECT TRANSFORM(body, id) USING 'cat' AS (body, id) FROM notes;
--> a	b
--> c	NULL
--> d\n	2
--> NULL	3
