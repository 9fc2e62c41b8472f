<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="floor" tilewidth="60" tileheight="60" tilecount="6" columns="6">
 <image source="floor.png" width="360" height="60"/>
</tileset>
