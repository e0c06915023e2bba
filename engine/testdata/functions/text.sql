-- Lengths and positions count code points.
SELECT length('a🐝b'), substr('a🐝bc', 2, 2), substr('a🐝bc', -3), instr('🐝🐝x', 'x'), reverse('a🐝'), lpad('🐝', 3, '🌼');
--> 3	🐝b	🐝bc	3	🐝a	🌼🌼🐝
SELECT length(concat(repeat('a', 40), '🐝')), substr(concat('🐝', repeat('a', 40), 'z'), 42), octet_length('aé蜜🐝');
--> 41	z	10
SELECT substr('abc', 0, 2), substr('abc', -4), substr('abc', 4), substr('abc', 2, -1), substr('abc', 2, 2147483647);
--> ab				bc
SELECT substr(12345, 2, 2), substr(NULL, 1), hex(substr(binary('é'), 2));
--> 23	NULL	A9
SELECT substr('abc', 1L);
--! Argument 2 of substr must be int, not bigint
SELECT length(123);
--! must be a string

-- Chars and varchars keep their kind through concat and upper.
SELECT concat(CAST('a' AS char(2)), CAST('b' AS char(3))), upper(CAST('ßß' AS varchar(3))), length(CAST('a' AS char(5)));
--> ab   	SSS	1
SELECT concat('a', NULL), concat(1, 2.50, DATE '2024-01-01'), concat(CAST('a' AS char(3)), 'b');
--> NULL	12.52024-01-01	ab
SELECT concat_ws('-', NULL, 'a', array('b', NULL)), concat_ws(NULL, 'a'), concat_ws('-', '', 'a');
--> a-b-null	NULL	-a
SELECT concat_ws('-', 1, 2);
--! Argument 2 of concat_ws

SELECT lpad('hi', 7, 'abc'), rpad('hi', 1, 'x'), lpad('hi', 5, ''), repeat('a', -1), replace('abc', '', '-'), replace('a', 'a', '$&');
--> abcabhi	h	NULL		-a-b-c-	$&
SELECT translate('a🐝ab', 'a🐝a', 'xy'), initcap('éCOLE de l\'abeille'), length(trim(' \ta ')), ascii('é'), chr(321);
--> xyxb	École De L'abeille	2	-61	A
SELECT locate('a', 'banana', 3), locate('a', 'banana', 0), locate('a', 'banana', NULL), find_in_set('a,b', 'a,b'), find_in_set('', 'a,');
--> 4	0	0	0	2
SELECT field(1, '1', 1L, 1), field(NULL, NULL), elt(3, 'a', 'b'), elt('1', 7, NULL);
--> 3	0	NULL	7
SELECT substring_index('a::b::c', '::', -1);
--> :c
--? only the first character
SELECT soundex('Ashcraft'), soundex('Pfister'), soundex('école'), levenshtein('', 'abc');
--> A261	P236	NULL	3
SELECT sentences('A well-fed bee, e.g. this one, flies 1.5 km. It\'s true!');
--> [["A","well-fed","bee","e.g","this","one","flies","1.5","km"],["It's","true"]]

SELECT hex(encode('a🐝', 'UTF-16')), decode(unhex('FFFE6100'), 'UTF-16'), hex(unbase64('-_8 =x'));
--> FEFF0061D83DDC1D	a	FBFF
SELECT encode('é', 'US-ASCII');
--! not in US-ASCII
SELECT decode(unhex('FF'), 'UTF-8');
--! not valid UTF-8

SELECT mask('Ab1-', 'U', -1, '#', '*'), mask(-120), mask_last_n(12345, 2), mask(1.5), mask(DATE '2024-05-20', -1, -1, -1, -1, -1, 1, -1, -1);
--> Ub#*	-111	12311	NULL	2024-05-01

-- A text that would exhaust memory is refused before it is built.
SELECT repeat('ab', 2000000000);
--! longer than the limit
SELECT lpad('a', 2147483647, 'b');
--! longer than the limit
SELECT replace(space(100000), ' ', space(100000));
--! longer than the limit
SELECT regexp_replace(space(100000), ' ', space(100000));
--! longer than the limit
SELECT printf('%2000000000d', 1);
--! longer than the limit
