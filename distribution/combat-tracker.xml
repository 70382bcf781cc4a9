<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-combat-tracker">
    <comment>Combat Tracker encounter or adventure</comment>
    <glob pattern="*.encounter"/>
    <glob pattern="*.adventure"/>
  </mime-type>
</mime-info>
