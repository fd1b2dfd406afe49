// Every CDP method, and how the relay treats it. `guards.ts` and `overrides.ts` have the exceptions that parameters make.

export type Treatment =
  /** Set-up, housekeeping and reads: forwarded at once. */
  | 'pass'
  /** Looks at the page or leaves it: forwarded once the keys typed before it are settled. */
  | 'read'
  /** Marked as the agent's, and answered when what it caused has ended. */
  | 'script'
  /** Sent while the frames are armed, and answered when what they held has ended. */
  | 'input'
  /** Proposed as `close-tab`, `dialog` and `credentials`. */
  | 'close'
  | 'dialog'
  | 'cookies'
  /** Proposed as a `tool`, like any method that is not listed. */
  | 'ask'
  /** It could reach, stop or blind the gate: denied and recorded. */
  | 'floor';

const TABLE: Record<string, Partial<Record<Treatment, string>>> = {
  Accessibility: {
    pass: 'disable enable',
    read: `getAXNodeAndAncestors getChildAXNodes getFullAXTree getPartialAXTree getRootAXNode
      queryAXTree`,
  },
  Ads: { pass: 'getAdMetrics getAdScripts' },
  Animation: {
    pass: `disable enable getCurrentTime getPlaybackRate releaseAnimations resolveAnimation
      seekAnimations setPaused setPlaybackRate setTiming`,
  },
  Audits: { pass: 'checkFormsIssues disable enable getEncodedResponse' },
  Autofill: { pass: 'disable enable setAddresses', ask: 'trigger' },
  BackgroundService: { pass: 'clearEvents setRecording startObserving stopObserving' },
  BluetoothEmulation: {
    ask: `addCharacteristic addDescriptor addService disable enable removeCharacteristic
      removeDescriptor removeService setSimulatedCentralState simulateAdvertisement
      simulateCharacteristicOperationResponse simulateDescriptorOperationResponse
      simulateGATTDisconnection simulateGATTOperationResponse simulatePreconnectedPeripheral`,
  },
  Browser: {
    pass: `cancelDownload getBrowserCommandLine getGlobalPrivacyControl getHistogram
      getHistograms getVersion getWindowBounds getWindowForTarget resetPermissions
      setContentsSize setDockTile setDownloadBehavior setWindowBounds`,
    close: 'close',
    ask: `addMockCamera addPrivacySandboxCoordinatorKeyConfig
      addPrivacySandboxEnrollmentOverride grantPermissions setGlobalPrivacyControl setPermission`,
    floor: 'crash crashGpuProcess executeBrowserCommand',
  },
  CSS: {
    pass: `addRule collectClassNames createStyleSheet disable enable forcePseudoState
      forceStartingStyle getAnimatedStylesForNode getBackgroundColors getComputedStyleForNode
      getEnvironmentVariables getInlineStylesForNode getLayersForNode getLocationForSelector
      getLonghandProperties getMatchedStylesForNode getMediaQueries getPlatformFontsForNode
      getStyleSheetText resolveValues setContainerQueryConditionText setContainerQueryText
      setEffectivePropertyValueForNode setKeyframeKey setLocalFontsEnabled setMediaText
      setNavigationText setPropertyRulePropertyName setRuleSelector setScopeText
      setStyleSheetText setStyleTexts setSupportsText startRuleUsageTracking
      stopRuleUsageTracking takeComputedStyleUpdates takeCoverageDelta trackComputedStyleUpdates
      trackComputedStyleUpdatesForNode`,
  },
  CacheStorage: {
    pass: 'requestCacheNames requestCachedResponse requestEntries',
    ask: 'deleteCache deleteEntry',
  },
  Cast: {
    pass: 'disable enable',
    ask: 'setSinkToUse startDesktopMirroring startTabMirroring stopCasting',
  },
  Console: { pass: 'clearMessages disable enable' },
  CrashReportContext: { pass: 'getEntries' },
  DOM: {
    pass: `clearTextMarkers collectClassNamesFromSubtree copyTo describeNode disable
      discardSearchResults enable forceShowInterest forceShowPopover getAnchorElement
      getAttributes getContainerForNode getDetachedDomNodes getElementByRelation getFileInfo
      getFlattenedDocument getFrameOwner getImplicitAnchorCandidates getNodeForLocation
      getNodeStackTraces getNodesForSubtreeByStyle getQueryingDescendantsForContainer
      getRelayoutBoundary getSearchResults getTopLayerElements hideHighlight highlightNode
      highlightRect markUndoableState moveTo performSearch pushNodeByPathToFrontend
      pushNodesByBackendIdsToFrontend redo removeAttribute removeNode requestChildNodes
      requestNode resolveNode setAttributeValue setAttributesAsText setInspectedNode setNodeName
      setNodeStackTracesEnabled setNodeValue setOuterHTML setTextMarker undo`,
    read: `focus getBoxModel getContentQuads getDocument getOuterHTML querySelector
      querySelectorAll scrollIntoViewIfNeeded`,
    input: 'setFileInputFiles',
  },
  DOMDebugger: {
    pass: `getEventListeners removeDOMBreakpoint removeEventListenerBreakpoint
      removeInstrumentationBreakpoint removeXHRBreakpoint setBreakOnCSPViolation`,
    floor: `setDOMBreakpoint setEventListenerBreakpoint setInstrumentationBreakpoint
      setXHRBreakpoint`,
  },
  DOMSnapshot: { pass: 'disable enable', read: 'captureSnapshot getSnapshot' },
  DOMStorage: {
    pass: 'disable enable getDOMStorageItems',
    ask: 'clear removeDOMStorageItem setDOMStorageItem',
  },
  Debugger: {
    pass: `disable disassembleWasmModule enable getPossibleBreakpoints getScriptSource
      getStackTrace getWasmBytecode nextWasmDisassemblyChunk removeBreakpoint resume
      searchInContent setAsyncCallStackDepth setBlackboxExecutionContexts setBlackboxPatterns
      setBlackboxedRanges setBreakpointsActive setPauseOnExceptions setSkipAllPauses`,
    floor: `continueToLocation evaluateOnCallFrame pause pauseOnAsyncCall restartFrame
      setBreakpoint setBreakpointByUrl setBreakpointOnFunctionCall setInstrumentationBreakpoint
      setReturnValue setScriptSource setVariableValue stepInto stepOut stepOver`,
  },
  DeviceAccess: { pass: 'cancelPrompt disable enable', ask: 'selectPrompt' },
  DeviceOrientation: { pass: 'clearDeviceOrientationOverride setDeviceOrientationOverride' },
  DigitalCredentials: { ask: 'setVirtualWalletBehavior' },
  Emulation: {
    pass: `addScreen canEmulate clearDeviceMetricsOverride clearDevicePostureOverride
      clearDisplayFeaturesOverride clearGeolocationOverride clearIdleOverride
      getOverriddenSensorInformation getScreenInfos removeScreen resetPageScaleFactor
      setAutoDarkModeOverride setAutomationOverride setCPUPerformanceOverride
      setCPUThrottlingRate setDataSaverOverride setDefaultBackgroundColorOverride
      setDeviceMetricsOverride setDevicePostureOverride setDisabledImageTypes
      setDisplayFeaturesOverride setDocumentCookieDisabled setEmitTouchEventsForMouse
      setEmulatedMedia setEmulatedOSTextScale setEmulatedVisionDeficiency
      setFocusEmulationEnabled setGeolocationOverride setHardwareConcurrencyOverride
      setIdleOverride setLocaleOverride setNavigatorOverrides setPageScaleFactor
      setPressureDataOverride setPressureSourceOverrideEnabled setPressureStateOverride
      setPrimaryScreen setSafeAreaInsetsOverride setScriptExecutionDisabled setScrollbarsHidden
      setSensorOverrideEnabled setSensorOverrideReadings setSmallViewportHeightDifferenceOverride
      setTimezoneOverride setTouchEmulationEnabled setUserAgentOverride
      setVirtualKeyboardGeometryOverride setVisibleSize updateScreen`,
    ask: 'setVirtualTimePolicy',
  },
  EventBreakpoints: {
    pass: 'disable removeInstrumentationBreakpoint',
    floor: 'setInstrumentationBreakpoint',
  },
  Extensions: {
    pass: 'getExtensions',
    floor: `clearStorageItems getStorageItems loadUnpacked removeStorageItems setStorageItems
      triggerAction uninstall`,
  },
  FedCm: {
    pass: 'disable dismissDialog enable resetCooldown',
    ask: 'clickDialogButton openUrl selectAccount',
  },
  Fetch: {
    pass: `continueRequest continueResponse continueWithAuth disable enable failRequest
      fulfillRequest getResponseBody takeResponseBodyAsStream`,
  },
  FileSystem: { pass: 'getDirectory' },
  FindInPage: { pass: 'findFirst findNext findPrev stop' },
  HeadlessExperimental: { pass: 'beginFrame disable enable' },
  HeapProfiler: {
    pass: `collectGarbage disable enable getHeapObjectId getSamplingProfile startSampling
      startTrackingHeapObjects stopSampling stopTrackingHeapObjects takeHeapSnapshot`,
    floor: 'addInspectedHeapObject getObjectByHeapObjectId',
  },
  IO: { pass: 'close read resolveBlob' },
  IndexedDB: {
    pass: 'disable enable getMetadata requestData requestDatabase requestDatabaseNames',
    ask: 'clearObjectStore deleteDatabase deleteObjectStoreEntries',
  },
  Input: {
    pass: 'cancelDragging setInterceptDrags',
    input: `dispatchDragEvent dispatchKeyEvent dispatchMouseEvent dispatchTouchEvent
      emulateTouchFromMouseEvent imeSetComposition insertText synthesizePinchGesture
      synthesizeScrollGesture synthesizeTapGesture`,
    ask: 'setIgnoreInputEvents',
  },
  Inspector: { pass: 'disable enable' },
  LayerTree: {
    pass: `compositingReasons disable enable loadSnapshot makeSnapshot profileSnapshot
      releaseSnapshot replaySnapshot snapshotCommandLog`,
  },
  Log: { pass: 'clear disable enable startViolationsReport stopViolationsReport' },
  Media: { pass: 'disable enable' },
  Memory: {
    pass: `getAllTimeSamplingProfile getBrowserSamplingProfile getDOMCounters
      getSamplingProfile setPressureNotificationsSuppressed simulatePressureNotification
      startSampling stopSampling`,
    floor: `forciblyPurgeJavaScriptMemory getDOMCountersForLeakDetection prepareForLeakDetection`,
  },
  Network: {
    pass: `canClearBrowserCache canClearBrowserCookies canEmulateNetworkConditions
      clearAcceptedEncodingsOverride clearBrowserCache configureDurableMessages disable
      emulateNetworkConditions emulateNetworkConditionsByRule enable enableDeviceBoundSessions
      enableReportingApi fetchSchemefulSite getCertificate getRequestPostData getResponseBody
      getResponseBodyForInterception getSecurityIsolationStatus loadNetworkResource
      overrideNetworkState searchInResponseBody setAcceptedEncodings setAttachDebugStack
      setBlockedURLs setBypassServiceWorker setCacheDisabled setCookieControls
      setExtraHTTPHeaders setUserAgentOverride streamResourceContent
      takeResponseBodyForInterceptionAsStream`,
    cookies: 'clearBrowserCookies deleteCookies getAllCookies getCookies setCookie setCookies',
    ask: `continueInterceptedRequest deleteDeviceBoundSession replayXHR setRequestInterception`,
  },
  Overlay: {
    pass: `disable enable getGridHighlightObjectsForTest getHighlightObjectForTest
      getSourceOrderHighlightObjectForTest hideHighlight highlightFrame highlightNode
      highlightQuad highlightRect highlightSourceOrder setInspectMode setPausedInDebuggerMessage
      setShowAdHighlights setShowContainerQueryOverlays setShowDebugBorders setShowDisplayCutout
      setShowFPSCounter setShowFlexOverlays setShowGridOverlays setShowHinge
      setShowHitTestBorders setShowInspectedElementAnchor setShowIsolatedElements
      setShowLayoutShiftRegions setShowPaintRects setShowScrollBottleneckRects
      setShowScrollSnapOverlays setShowViewportSizeOnResize setShowWebVitals
      setShowWindowControlsOverlay`,
  },
  PWA: {
    pass: 'getOsAppState',
    ask: 'changeAppUserSettings install launch openCurrentPageInApp uninstall',
    floor: 'launchFilesInApp',
  },
  Page: {
    pass: `addScriptToEvaluateOnLoad addScriptToEvaluateOnNewDocument bringToFront
      clearCompilationCache clearDeviceMetricsOverride clearDeviceOrientationOverride
      clearGeolocationOverride createIsolatedWorld disable enable getAdScriptAncestry getAppId
      getAppManifest getFrameTree getInstallabilityErrors getLayoutMetrics getManifestIcons
      getNavigationHistory getOriginTrials getPermissionsPolicyState getResourceContent
      getResourceTree getSiblingSubApps getSubApps produceCompilationCache
      removeScriptToEvaluateOnLoad removeScriptToEvaluateOnNewDocument resetNavigationHistory
      screencastFrameAck searchInResource setAdBlockingEnabled setBypassCSP
      setDeviceMetricsOverride setDeviceOrientationOverride setDownloadBehavior setFontFamilies
      setFontSizes setGeolocationOverride setInterceptFileChooserDialog setLifecycleEventsEnabled
      setPrerenderingAllowed setTouchEmulationEnabled startScreencast stopLoading
      stopScreenRecording stopScreencast waitForDebugger`,
    read: `captureScreenshot captureSnapshot getAnnotatedPageContent navigate
      navigateToHistoryEntry printToPDF reload setDocumentContent`,
    close: 'close',
    dialog: 'handleJavaScriptDialog',
    cookies: 'deleteCookie',
    ask: `crash generateTestReport setRPHRegistrationMode setSPCTransactionMode
      setWebLifecycleState startScreenRecording`,
    floor: 'addCompilationCache',
  },
  Performance: { pass: 'disable enable getMetrics setTimeDomain' },
  PerformanceTimeline: { pass: 'enable' },
  Preload: { pass: 'disable enable' },
  Profiler: {
    pass: `disable enable getBestEffortCoverage setSamplingInterval start startPreciseCoverage
      stop stopPreciseCoverage takePreciseCoverage`,
  },
  Runtime: {
    pass: `addBinding awaitPromise compileScript disable discardConsoleEntries enable
      getExceptionDetails getHeapUsage getIsolateId getProperties globalLexicalScopeNames
      queryObjects releaseObject releaseObjectGroup removeBinding runIfWaitingForDebugger
      setAsyncCallStackDepth setCustomObjectFormatterEnabled setMaxCallStackSizeToCapture`,
    script: 'callFunctionOn evaluate runScript',
    floor: 'terminateExecution',
  },
  Schema: { pass: 'getDomains' },
  Security: {
    pass: 'disable enable setIgnoreCertificateErrors',
    ask: 'handleCertificateError setOverrideCertificateErrors',
  },
  ServiceWorker: {
    pass: 'disable enable setForceUpdateOnPageLoad startWorker updateRegistration',
    ask: `deliverPushMessage dispatchPeriodicSyncEvent dispatchSyncEvent skipWaiting
      unregister`,
    floor: 'stopAllWorkers stopWorker',
  },
  SmartCardEmulation: {
    ask: `disable enable reportBeginTransactionResult reportConnectResult reportDataResult
      reportError reportEstablishContextResult reportGetStatusChangeResult
      reportListReadersResult reportPlainResult reportReleaseContextResult reportStatusResult`,
  },
  Storage: {
    pass: `getAffectedUrlsForThirdPartyCookieMetadata getPrivateVerificationTokens
      getPrivateVerificationTokensIssuerConfigs getRelatedWebsiteSets getStorageKey
      getStorageKeyForFrame getTrustTokens getUsageAndQuota setInterestGroupAuctionTracking
      setInterestGroupTracking setPrivateVerificationTokensTracking setStorageBucketTracking
      trackCacheStorageForOrigin trackCacheStorageForStorageKey trackIndexedDBForOrigin
      trackIndexedDBForStorageKey untrackCacheStorageForOrigin untrackCacheStorageForStorageKey
      untrackIndexedDBForOrigin untrackIndexedDBForStorageKey`,
    cookies: 'clearCookies getCookies setCookies',
    ask: `clearDataForOrigin clearDataForStorageKey clearPrivateVerificationTokens
      clearSharedStorageEntries clearTrustTokens deletePrivateVerificationToken
      deleteSharedStorageEntry deleteStorageBucket getInterestGroupDetails
      getSharedStorageEntries getSharedStorageMetadata overrideQuotaForOrigin
      resetSharedStorageBudget runBounceTrackingMitigations setProtectedAudienceKAnonymity
      setSharedStorageEntry setSharedStorageTracking`,
  },
  SystemInfo: { pass: 'getFeatureState getInfo getProcessInfo' },
  Target: {
    pass: `activateTarget attachToBrowserTarget attachToTarget autoAttachRelated
      createBrowserContext createTarget detachFromTarget getBrowserContexts getDevToolsTarget
      getTargetInfo getTargets setAutoAttach setDiscoverTargets`,
    close: 'closeTarget disposeBrowserContext',
    floor: 'exposeDevToolsProtocol openDevTools sendMessageToTarget setRemoteLocations',
  },
  Tethering: { floor: 'bind unbind' },
  Tracing: {
    pass: `end getCategories getTrackEventDescriptor recordClockSyncMarker requestMemoryDump
      start`,
  },
  WebAudio: { pass: 'disable enable getRealtimeData' },
  WebAuthn: {
    pass: 'disable enable',
    ask: `addCredential addVirtualAuthenticator clearCredentials getCredential getCredentials
      removeCredential removeVirtualAuthenticator setAutomaticPresenceSimulation
      setCredentialProperties setResponseOverrideBits setUserVerified`,
  },
  WebMCP: { pass: 'cancelInvocation disable enable', ask: 'invokeTool' },
};

export const METHODS: ReadonlyMap<string, Treatment> = new Map(
  Object.entries(TABLE).flatMap(([domain, treatments]) =>
    Object.entries(treatments).flatMap(([treatment, names]) =>
      names.split(/\s+/).map((name) => [`${domain}.${name}`, treatment as Treatment] as const),
    ),
  ),
);
