# `make install` makes this folder the Spark configuration of .venv.
checkout=$(dirname "$(cd -P "$SPARK_CONF_DIR" && pwd)")

if [ -d "$checkout/.jdk/lib/jvm" ]; then
  JAVA_HOME=$checkout/.jdk/lib/jvm
fi

# The driver's JVM only schedules and moves sums, so a quick start is worth more than a fast peak.
SPARK_LAUNCHER_OPTS=${SPARK_LAUNCHER_OPTS:--XX:TieredStopAtLevel=1 -XX:+UseSerialGC}
quiet="\"-Dlog4j2.configurationFile=$checkout/lexsem/spark/data/log4j2.properties\""
SPARK_SUBMIT_OPTS=${SPARK_SUBMIT_OPTS:-$SPARK_LAUNCHER_OPTS $quiet}
