"""Hadoop's own test cluster, HDFS and YARN, on loopback: minicluster.py FOLDER CLASSPATH.

It writes FOLDER/conf/core-site.xml once it is up, and runs until it is killed.
"""

import signal
import sys
from pathlib import Path

from py4j.java_gateway import JavaGateway

folder, classpath = Path(sys.argv[1]), sys.argv[2]
java = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
]
java += [f"-Dtest.build.data={folder}", "-Djava.net.preferIPv4Stack=true"]
gateway = JavaGateway.launch_gateway(
    classpath=classpath, javaopts=java, die_on_exit=True, redirect_stderr=sys.stderr
)
hadoop = gateway.jvm.org.apache.hadoop
conf = hadoop.yarn.conf.YarnConfiguration()
settings = {
    "dfs.replication": "1",
    "yarn.nodemanager.bind-host": "127.0.0.1",
    "yarn.resourcemanager.bind-host": "127.0.0.1",
    "yarn.nodemanager.disk-health-checker.enable": "false",
    "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage": "100",
    "yarn.minicluster.yarn.nodemanager.resource.memory-mb": "8192",
    "yarn.scheduler.minimum-allocation-mb": "256",
    "yarn.scheduler.capacity.root.queues": "default",
    "yarn.scheduler.capacity.root.default.capacity": "100",
    "yarn.scheduler.capacity.maximum-am-resource-percent": "1",
    "yarn.nodemanager.env-whitelist": "PATH,JAVA_HOME,SPARK_LOCAL_IP,NUMBA_CACHE_DIR",
}
for key, value in settings.items():
    conf.set(key, value)
hdfs = hadoop.hdfs.MiniDFSCluster.Builder(conf).build()
conf.set("fs.defaultFS", f"hdfs://127.0.0.1:{hdfs.getNameNodePort()}")
yarn = hadoop.yarn.server.MiniYARNCluster("lexsem", 2, 1, 1)
yarn.init(conf)
yarn.start()
(folder / "conf").mkdir()
stream = gateway.jvm.java.io.FileOutputStream(str(folder / "site.xml"))
site = hadoop.conf.Configuration(yarn.getConfig())
site.unset("net.topology.node.switch.mapping.impl")  # Clients lack the test cluster's own class.
site.writeXml(stream)
stream.close()
(folder / "conf/yarn-site.xml").write_bytes((folder / "site.xml").read_bytes())
(folder / "site.xml").rename(folder / "conf/core-site.xml")
signal.pause()
