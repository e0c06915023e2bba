CREATE TABLE documents AS SELECT '{"a": [{"b": 1.50, "c": [1, 2]}, {"b": "x\\ty", "c": [3]}, 7], "n": null, "big": 12345678901234567890}' AS doc;
SELECT get_json_object(doc, '$.a[0]'), get_json_object(doc, '$.a[*].b'), get_json_object(doc, '$.a.c'), get_json_object(doc, '$.big') FROM documents;
--> {"b":1.5,"c":[1,2]}	[1.5,"x\ty"]	[1,2,3]	12345678901234567890
SELECT get_json_object(doc, '$.n'), get_json_object(doc, '$.a[3]'), get_json_object(doc, '$.a[1].c[*]'), get_json_object(doc, '$[0]') FROM documents;
--> NULL	NULL	3	NULL
SELECT get_json_object('[{"a":1}]', '$.a'), get_json_object('[{"a":1}]', '$[0].a'), get_json_object('{"a":01}', '$.a'), get_json_object('{"a":1} x', '$');
--> NULL	1	NULL	{"a":1}
SELECT get_json_object('{"蜜":1}', '$.蜜');
--> NULL
--? use json_tuple

SELECT parse_url(u, 'HOST'), parse_url(u, 'AUTHORITY'), parse_url(u, 'FILE'), parse_url(u, 'QUERY', 'k'), parse_url(u, 'REF'), parse_url(u, 'host')
FROM (SELECT 'https://me@Example.com:8080/a/../b?kk=1&k=%20#top' AS u) t;
--> Example.com	me@Example.com:8080	/a/../b?kk=1&k=%20	%20	top	NULL
SELECT parse_url('example.com/a', 'HOST'), parse_url('app://a/b', 'HOST'), parse_url('http://a:port/', 'HOST');
--> NULL	NULL	NULL

SELECT xpath('<a><b id="1"/><b id="2"/></a>', '//@id'), xpath('<a><b>1</b></a>', 'a/b'), xpath_int('<a>x</a>', 'a'), xpath_string('<a xmlns="u"><b>1</b></a>', 'a/b');
--> ["1","2"]	[]	0	1
SELECT xpath_string('<a><b></a>', 'a');
--! not well-formed XML
SELECT xpath_string('<a/>', 'a[');
--! not an XPath expression
