SELECT explode(map('a', 1, 'b', NULL));
--> a	1
--> b	NULL
SELECT posexplode(map('a', 1, 'b', 2));
--> 0	a	1
--> 1	b	2
SELECT explode('abc');
--! an array or a map

CREATE TABLE crates (id int, jars array<struct<kind:string,kg:int>>);
INSERT INTO crates SELECT 1, array(named_struct('kind', 'wax', 'kg', 3), NULL);
INSERT INTO crates SELECT 2, if(false, array(named_struct('kind', '', 'kg', 0)), NULL);
SELECT id, kind, kg FROM crates LATERAL VIEW inline(jars) j;
--> 1	wax	3
--> 1	NULL	NULL
SELECT id, kind, kg FROM crates LATERAL VIEW OUTER inline(jars) j;
--> 1	wax	3
--> 1	NULL	NULL
--> 2	NULL	NULL
SELECT id, pos, val.kg FROM crates LATERAL VIEW OUTER posexplode(jars) j;
--> 1	0	3
--> 1	1	NULL
--> 2	NULL	NULL

SELECT stack(3, NULL, 'a', 2, 'b');
--> NULL	a
--> 2	b
--> NULL	NULL
SELECT stack(2, 1, 'a');
--! like the rest of its column
SELECT stack(id, 1) FROM crates;
--! must be a constant
SELECT stack(0, 1);
--! at least 1 row

SELECT a, b FROM (SELECT explode(array('{"a":[1, 2],"b":"x"}', '{"a":', NULL)) AS doc) t LATERAL VIEW json_tuple(doc, 'a', 'b') j AS a, b;
--> [1,2]	x
--> NULL	NULL
--> NULL	NULL
SELECT parse_url_tuple('http://example.com/a?k=1&j=2#top', 'HOST', 'QUERY:j', 'QUERY:z', 'REF', 'host');
--> example.com	2	NULL	top	NULL
SELECT parse_url_tuple('no url', 'HOST', 'PATH');
--> NULL	NULL
