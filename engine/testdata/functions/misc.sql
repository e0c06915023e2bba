SELECT hash(NULL), hash(1, NULL, 2), hash(array(1, 2)), hash('ab');
--> 0	963	33	3105
SELECT md5(''), md5('é') = md5(binary('é')), md5(1) = md5('1'), crc32('a'), sha2('a', 100), sha2('a', 0) = sha2('a', 256);
--> d41d8cd98f00b204e9800998ecf8427e	true	true	3904355907	NULL	true

-- The first block is the AES-128 example of FIPS 197.
SELECT hex(substr(aes_encrypt(unhex('00112233445566778899aabbccddeeff'), unhex('000102030405060708090a0b0c0d0e0f')), 1, 16));
--> 69C4E0D86A7B0430D8CDB78070B4C55A
SELECT aes_encrypt('a', 'short'), aes_decrypt(binary('not a block'), 'sixteen byte key');
--> NULL	NULL

CREATE TABLE ids AS SELECT uuid() AS a, uuid() AS b FROM (SELECT explode(split(space(99), ' '))) t;
SELECT count(DISTINCT id) FROM (SELECT a AS id FROM ids UNION ALL SELECT b FROM ids) t
WHERE id RLIKE '^\\p{XDigit}{8}-\\p{XDigit}{4}-4\\p{XDigit}{3}-[89ab]\\p{XDigit}{3}-\\p{XDigit}{12}$';
--> 200

CREATE DATABASE apiary;
USE apiary;
SELECT current_database();
--> apiary

INSERT OVERWRITE DIRECTORY '/wanted' SELECT explode(array('wax', 'honey'));
CREATE VIEW sought AS SELECT w, in_file(w, '/wanted') AS found FROM (SELECT explode(array('wax', 'wa', '', NULL)) AS w) t;
SELECT found, w FROM sought;
--> true	wax
--> false	wa
--> false
--> NULL	NULL
SELECT in_file('wax', '/no/such/list.txt');
--! No files match
SELECT in_file('wax', w) FROM sought;
--! must be a constant
