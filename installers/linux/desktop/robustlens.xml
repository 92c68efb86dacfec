<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-robustlens-project">
    <comment>RobustLens project</comment>
    <icon name="robustlens"/>
    <glob pattern="*.rlproject"/>
  </mime-type>
  <mime-type type="application/x-robustlens-model">
    <comment>RobustLens model</comment>
    <icon name="robustlens"/>
    <glob pattern="*.rlmodel"/>
  </mime-type>
</mime-info>
