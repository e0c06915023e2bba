SET hivevar:n=3;
SET any.key=${n}4;
SELECT ${n} + ${hivevar:n}, '${hiveconf:any.key}', '${env:HOME}';
--> 6	34	${env:HOME}
SET any.key;
--> any.key=34
RESET any.key;
SET any.key;
--> any.key is undefined
SET hive.execution.engine=flink;
--! one of mr, tez, spark
SET mapred.reduce.tasks=many;
--! must be a number
SET hive.local.time.zone=Mars/Olympus;
--! not a time zone

CREATE TEMPORARY MACRO twice(x int) x * 2;
SELECT twice(21);
--> 42
DROP TEMPORARY MACRO twice;
SELECT twice(21);
--! twice

ADD JAR /opt/hive/lib/hive-contrib.jar;
--? Java classes cannot run here
CREATE TEMPORARY FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
CREATE FUNCTION mean AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage';
SELECT shout('a'), mean(2), default.mean(4);
--> A	2.0	4.0
SHOW FUNCTIONS LIKE 'shou*';
--> shout
CREATE TEMPORARY FUNCTION mine AS 'com.example.Mine';
--? can only be explained
SELECT mine(1);
--! Java classes cannot run here
DROP TEMPORARY FUNCTION upper;
--! built in
DESCRIBE FUNCTION uper;
--> Function 'uper' does not exist. Did you mean upper?
