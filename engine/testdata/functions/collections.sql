SELECT array(), array(1, 'a'), array(array(1), array(2.5, NULL)), map(), map('a', 1, 'a', 2);
--> []	["1","a"]	[[1],[2.5,null]]	{}	{"a":2}
SELECT array(1, array(2));
--! Argument 2 of array
SELECT map(1, 2, 3);
--! pairs of a key and a value
SELECT map(array(1), 2);
--! must be a primitive type
SELECT named_struct('Id', 1, 'tags', array('x')), struct(NULL, 2).col2;
--> {"id":1,"tags":["x"]}	2
SELECT named_struct(city, 1) FROM customers;
--! must be a constant

CREATE TABLE shelves (id int, jars array<int>, prices map<string,int>);
INSERT INTO shelves SELECT 1, array(3, NULL, 1), map('wax', 3);
INSERT INTO shelves SELECT 2, if(false, array(1), NULL), if(false, map('a', 1), NULL);
SELECT id, size(jars), size(prices), array_contains(jars, 1), array_contains(jars, NULL), sort_array(jars), map_keys(prices), map_values(prices) FROM shelves;
--> 1	3	1	true	false	[null,1,3]	["wax"]	[3]
--> 2	-1	-1	false	false	NULL	[]	[]
SELECT array_contains(array(array(1, 2)), array(1, 2)), array_contains(array(1.5, 10.25), 1.5);
--> true	true
SELECT array_contains(array(1, 2), '2');
--! like the array's items
SELECT size('abc');
--! an array or a map

SELECT sort_array_by(array(named_struct('a', 1, 'b', 'y'), named_struct('a', 2, 'b', 'x'), named_struct('a', 1, 'b', 'z')), 'A', 'b', 'desc');
--> [{"a":2,"b":"x"},{"a":1,"b":"z"},{"a":1,"b":"y"}]
SELECT sort_array_by(array(struct(1)), 'col2');
--! has no field col2

SELECT extract_union(create_union(id - 1, id, 'two'), 1), extract_union(array(create_union(id - 1, id, 'two'))) FROM shelves;
--> NULL	[{"tag_0":1,"tag_1":null}]
--> two	[{"tag_0":null,"tag_1":"two"}]
SELECT create_union(id, 'a', 'b') FROM shelves;
--! must be from 0 to 1

-- Smaller maps sort first.
SELECT sort_array(array(map('a', 1, 'b', 2), map('z', 9), map('c', 9)));
--> [{"c":9},{"z":9},{"a":1,"b":2}]
